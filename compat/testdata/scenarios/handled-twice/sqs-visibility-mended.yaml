title: A visibility timeout that outlasts the handler
description: Each message is deleted before it can show again.
broker: sqs
producers:
  - {count: 12, rate: 6/min}
groups:
  - name: billing
    workers: 2
    ack_timeout: 30s
    handler: {time: 7s}
expect:
  billing.runs: 12
  billing.duplicates: 0

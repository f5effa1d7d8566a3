title: Reserved concurrency dead-letters healthy messages
description: Five pollers feed a function that may run twice at once. A batch that stays throttled past its visibility timeout uses up a receive.
broker: sqs
producers:
  - {count: 12}
groups:
  - name: billing
    runner: lambda
    workers: 5
    reserved_concurrency: 2
    batch: 1
    ack_timeout: 10s
    max_deliveries: 2
    dead_letter: true
    handler: {time: 10s}
expect:
  billing.failures: 0
  billing.dead_lettered: "> 0"

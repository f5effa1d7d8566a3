title: A handler that renews its lease runs once
broker: sqs
producers:
  - {count: 1}
groups:
  - {name: billing, workers: 2, prefetch: 1, ack_timeout: 2s, extend: true, handler: {time: 3300ms}}

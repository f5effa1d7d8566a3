title: The handler outlasts the timeout
broker: sqs
producers:
  - {count: 1}
groups:
  - {name: billing, workers: 2, prefetch: 1, ack_timeout: 2s, handler: {time: 3300ms}}

title: A worker on a slow message is passed over
broker: rabbitmq
producers:
  - {count: 6}
groups:
  - {name: billing, workers: 2, prefetch: 1, handler: {time: [2s, 50ms, 50ms, 50ms, 50ms, 50ms]}}

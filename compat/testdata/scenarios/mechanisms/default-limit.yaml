title: A poison message reaches the default limit
broker: rabbitmq-quorum
producers:
  - {count: 3}
groups:
  - {name: billing, prefetch: 1, handler: {time: 10ms, poison: [2]}}

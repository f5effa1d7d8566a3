title: One worker is active and the others stand by
broker: rabbitmq
producers:
  - {count: 6, keys: [alice]}
groups:
  - {name: billing, workers: 3, handler: {time: 30ms}}

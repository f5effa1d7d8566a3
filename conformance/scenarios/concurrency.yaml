title: One worker with three handlers works on three messages at a time
broker: rabbitmq
producers:
  - {count: 6}
groups:
  - {name: billing, concurrency: 3, handler: {time: 1s}}

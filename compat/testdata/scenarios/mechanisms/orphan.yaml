title: A group without workers
broker: rabbitmq
producers:
  - {count: 5}
groups:
  - {name: billing}
  - {name: forgotten, workers: 0}

title: Three workers share one group
broker: rabbitmq
producers:
  - {count: 12}
groups:
  - {name: billing, workers: 3, prefetch: 1, handler: {time: 400ms}}

title: Every subscriber gets a copy of its own
broker: redis-pubsub
producers:
  - {count: 5}
groups:
  - {name: billing, workers: 3, handler: {time: 20ms}}

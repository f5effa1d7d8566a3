title: A cap for the whole group makes three workers take turns
broker: jetstream
producers:
  - {count: 4, keys: [alice]}
groups:
  - {name: billing, workers: 3, prefetch: 1, max_in_flight: 1, handler: {time: [600ms, 100ms]}}

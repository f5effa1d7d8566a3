title: A second worker overtakes a slow message of the same key
broker: rabbitmq
producers:
  - {count: 1, keys: [alice]}
  - {count: 2, keys: [alice], start: 600ms, rate: 2/s}
groups:
  - {name: billing, workers: 2, prefetch: 1, handler: {time: [2s, 20ms, 20ms]}}

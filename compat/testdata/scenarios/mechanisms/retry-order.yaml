title: Where a failed message comes back into line
broker: rabbitmq
producers:
  - {count: 4, keys: [alice]}
groups:
  - {name: billing, prefetch: 1, handler: {time: 100ms, fail_first: {1: 2}}}

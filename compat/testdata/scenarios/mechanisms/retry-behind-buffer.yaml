title: A failed message comes back behind those already in the buffer
broker: rabbitmq
producers:
  - {count: 6, keys: [alice]}
groups:
  - {name: billing, prefetch: 3, handler: {time: 300ms, fail_first: {1: 1}}}

title: A poison message reaches the limit, with no dead-letter queue
broker: jetstream
producers:
  - {count: 4}
groups:
  - {name: billing, prefetch: 1, max_deliveries: 3, handler: {time: 20ms, poison: [2], fail_first: {3: 2}}}

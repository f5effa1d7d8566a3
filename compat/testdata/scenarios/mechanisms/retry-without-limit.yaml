title: With the limit lifted, a failed message goes to the back
broker: rabbitmq-quorum
producers:
  - {count: 4, keys: [alice]}
groups:
  - {name: billing, prefetch: 1, native: {x-delivery-limit: -1}, handler: {time: 100ms, fail_first: {1: 2}}}

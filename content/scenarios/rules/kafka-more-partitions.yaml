title: New partitions let a key overtake itself
description: The key moves from the first partition to the third. Its new record is handled while its old ones still wait.
broker: kafka
topics: [{name: orders, partitions: 1}]
producers:
  - {count: 10, keys: [a-little-bit-long-string]}
  - {count: 1, keys: [a-little-bit-long-string], start: 6m}
groups:
  - {name: billing, workers: 3, prefetch: 1, start_from: earliest, handler: {time: 1m}}
events: [{at: 1s, add_partitions: orders, to: 3}]
expect: {billing.acked: 11, billing.out_of_order: ">= 1"}

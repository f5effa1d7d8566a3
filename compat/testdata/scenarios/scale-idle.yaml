title: More workers than partitions
description: Three partitions have three owners, so two of five workers get nothing.
broker: kafka
topics:
  - {name: orders, partitions: 3}
producers:
  - {count: 120, rate: 20/s, keys: {count: 60}}
groups:
  - {name: billing, workers: 5, prefetch: 1, handler: {time: 250ms}}
expect:
  billing.acked: 120
  billing.idle_workers: 2

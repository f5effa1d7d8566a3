title: Two groups read one log
description: Three partitions give work to three of billing's five workers. Analytics reads the same records with one.
broker: kafka
topics:
  - {name: orders, partitions: 3}
producers:
  - {count: 60, rate: 10/s, keys: {count: 12}}
groups:
  - {name: billing, workers: 5, handler: {time: 200ms}}
  - {name: analytics, handler: {time: 80ms}}
expect:
  billing.acked: 60
  analytics.acked: 60
  billing.idle_workers: 2
  billing.out_of_order: 0

title: One topic, four ways to subscribe
description: On Failover each of two partitions has one active consumer, so two of the four stand by.
broker: pulsar
topics:
  - {name: orders, partitions: 2}
producers:
  - {count: 60, keys: {count: 15}}
groups:
  - {name: billing, subscription: failover, workers: 4, prefetch: 5, handler: {time: [500ms, 100ms, 100ms, 100ms]}}
expect:
  billing.acked: 60
  billing.idle_workers: 2
  billing.out_of_order: 0

title: One partition is stuck and the latency looks fine
description: Record 7 is retried in place for ever. The other five partitions flow, and only finished records have a latency.
broker: kafka
until: 2m
topics:
  - {name: orders, partitions: 6}
producers:
  - {count: 600, rate: 5/s}
groups:
  - {name: billing, workers: 6, retry: {delay: 5s}, handler: {time: 50ms, poison: [7]}}
expect:
  billing.held: 99 # a sixth of the records, less the one before the poison
  billing.acked: 501
  billing.latency_ms.p99: 50

title: A worker joins a busy group
description: A fifth worker joins while one of the others is in a job that lasts until 10 s. An eager rebalance stops everyone until then.
broker: kafka
topics:
  - {name: orders, partitions: 8}
producers:
  - {count: 1, keys: [slow]}
  - {count: 23, rate: 2/s, start: 500ms, keys: {count: 23}}
groups:
  - name: billing
    workers: 4
    prefetch: 1
    handler:
      time: [10s, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms,
             100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms, 100ms]
    native: {partition.assignment.strategy: range}
events:
  - {at: 2750ms, scale: billing, to: 5}
expect:
  billing.acked: 24
  billing.duplicates: 0
  # The 14 records sent from 3 s to 9.5 s wait until 10 s: 52.5 s in all. With the slow job, that is 62.5 s over 24.
  billing.latency_ms.mean: ">= 2604"

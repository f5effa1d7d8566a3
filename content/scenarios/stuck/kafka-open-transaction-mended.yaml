title: The transaction is short
description: The producer does its slow work first, and then sends and commits within 100 ms.
broker: kafka
topics:
  - {name: orders, partitions: 1}
producers:
  - {name: export, count: 1, transaction: {commit_after: 100ms}, native: {transaction.timeout.ms: 120000}}
  - {name: shop, count: 5, start: 1s, rate: 1/s}
groups:
  - {name: billing, isolation: read_committed}
expect:
  billing.acked: 6
  billing.latency_ms.max: 100ms

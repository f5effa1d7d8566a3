# After https://github.com/softwaremill/klag-exporter/issues/104
title: An open transaction holds back a reader
description: One producer leaves a transaction open for a minute. A read_committed group cannot read past it, so the records of another producer wait too.
broker: kafka
topics:
  - {name: orders, partitions: 1}
producers:
  - {name: export, count: 1, transaction: {commit_after: 60s}, native: {transaction.timeout.ms: 120000}}
  - {name: shop, count: 5, start: 1s, rate: 1/s}
groups:
  - {name: billing, isolation: read_committed}
expect:
  billing.acked: 6
  billing.latency_ms.max: 60s
  billing.latency_ms.mean: 57500
  findings.held-by-transaction: 1

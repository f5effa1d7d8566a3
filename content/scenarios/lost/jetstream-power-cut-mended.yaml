title: Each message is flushed before its ack
description: With sync_interval set to always, an acknowledged message is on disk. Every publish now waits for a flush.
broker: jetstream
cluster: {nodes: 3}
topics:
  - {name: orders, replicas: 3, sync_interval: 0s}
producers:
  - {count: 12, start: 5s, rate: 4/min}
groups:
  - {name: billing, join_at: 4m}
events:
  - {at: 3m, for: 10s, power_cut: [1, 2, 3]}
expect:
  confirmed_lost: 0
  billing.acked: 12

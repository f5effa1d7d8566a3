title: The topic is not compacted
description: Events are deleted by age, so the group reads all seven.
broker: kafka
topics:
  - {name: orders, partitions: 1, compact: false}
producers:
  - {count: 7, rate: 1/s, keys: [a, b, a, b, a, b, c]}
groups:
  - {name: billing, join_at: 5m, start_from: earliest}
expect:
  billing.acked: 7

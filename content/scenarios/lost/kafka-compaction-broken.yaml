# After https://vinayakg.in/posts/kafka-compact-issue/
title: Compaction removes events before they are read
description: Seven events have three keys. A group that starts later finds only the latest event of each key.
broker: kafka
topics:
  - {name: orders, partitions: 1, compact: true}
producers:
  - {count: 7, rate: 1/s, keys: [a, b, a, b, a, b, c]}
groups:
  - {name: billing, join_at: 5m, start_from: earliest}
expect:
  billing.acked: 3
  findings.compacted: 1

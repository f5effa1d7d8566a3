# After https://github.com/edenhill/kcat/issues/38
title: A Kafka failover loses confirmed records
description: With acks=1 the leader confirms by itself. Its followers lack the last two of six records when it dies.
broker: kafka
cluster: {nodes: 3}
topics:
  - {name: orders, replicas: 3, min_in_sync: 2}
producers:
  - {count: 6, rate: 1/s, confirm: leader}
groups:
  - {name: billing}
events:
  - {at: 3500ms, for: 3s, pause_node: [2, 3]}
  - {at: 5500ms, kill_node: 1}
expect:
  confirmed: 6
  confirmed_lost: 2
  findings.confirmed-lost: 1

title: The leader waits for its followers
description: With acks=all the last two records are not confirmed, so the producer sends them again to the new leader.
broker: kafka
cluster: {nodes: 3}
topics:
  - {name: orders, replicas: 3, min_in_sync: 2}
producers:
  - {count: 6, rate: 1/s, confirm: all}
groups:
  - {name: billing}
events:
  - {at: 3500ms, for: 3s, pause_node: [2, 3]}
  - {at: 5500ms, kill_node: 1}
expect:
  confirmed_lost: 0
  billing.acked: 6

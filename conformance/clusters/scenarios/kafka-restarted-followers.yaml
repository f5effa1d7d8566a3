title: A follower that was killed is no longer eligible, so the partition waits and loses nothing
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, confirm: leader, idempotent: false}
  - {count: 10, start: 17s, confirm: leader, idempotent: false}
  - {count: 10, start: 38s, confirm: leader, idempotent: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 28s, kill_node: 3}
  - {at: 5s, for: 26s, kill_node: 2}
  - {at: 19s, for: 24s, kill_node: 1}

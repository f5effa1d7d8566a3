title: With acks=1, nothing is lost if the followers had caught up
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, confirm: leader, idempotent: false}
  - {count: 10, start: 4s, confirm: leader, idempotent: false}
  - {count: 10, start: 22s, confirm: leader, idempotent: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 16s, kill_node: 1}

title: With acks=1, a clean election loses what only the leader had
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, confirm: leader, idempotent: false}
  - {count: 10, start: 4.5s, confirm: leader, idempotent: false}
  - {count: 10, start: 18s, confirm: leader, idempotent: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 4s, pause_node: [2, 3]}
  - {at: 6s, kill_node: 1}

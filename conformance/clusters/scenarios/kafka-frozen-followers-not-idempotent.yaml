title: A resend to a new leader that lacks the record is no duplicate
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, idempotent: false}
  - {count: 10, start: 4.5s, idempotent: false}
  - {count: 10, start: 18s, idempotent: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 4s, pause_node: [2, 3]}
  - {at: 6s, kill_node: 1}

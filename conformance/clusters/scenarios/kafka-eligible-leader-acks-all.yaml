title: An eligible leader replica takes over, and acks=all loses nothing
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, resend: false, idempotent: false}
  - {count: 10, start: 17s, resend: false, idempotent: false}
  - {count: 10, start: 38s, resend: false, idempotent: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 28s, pause_node: 3}
  - {at: 5s, for: 26s, pause_node: 2}
  - {at: 19s, for: 24s, kill_node: 1}

title: Below min.insync.replicas, sends without retries are refused
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, resend: false, idempotent: false}
  - {count: 10, start: 16s, resend: false, idempotent: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 24s, kill_node: [2, 3]}

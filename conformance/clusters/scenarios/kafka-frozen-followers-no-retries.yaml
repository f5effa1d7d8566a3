title: With acks=all and no retries, the producer is told of the failure
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, resend: false, idempotent: false}
  - {count: 10, start: 4.5s, resend: false, idempotent: false}
  - {count: 10, start: 18s, resend: false, idempotent: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 4s, pause_node: [2, 3]}
  - {at: 6s, kill_node: 1}

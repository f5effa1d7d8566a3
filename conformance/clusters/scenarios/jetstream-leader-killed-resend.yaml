title: A publisher that resends rides out the election
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, resend: true, idempotent: true}
  - {count: 10, start: 3.5s, resend: true, idempotent: true}
  - {count: 10, start: 20s, resend: true, idempotent: true}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 20s, kill_node: 1}

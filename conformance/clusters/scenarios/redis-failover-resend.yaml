title: A producer that resends rides out the failover
broker: redis-streams
cluster: {nodes: 2}
topics: [{name: orders, replicas: 2, native: {down-after-milliseconds: 4000}}]
producers:
  - {count: 10, resend: true}
  - {count: 10, start: 2.5s, resend: true}
  - {count: 10, start: 11s, resend: true}
groups:
  - {name: billing}
events:
  - {at: 2s, kill_node: 1}

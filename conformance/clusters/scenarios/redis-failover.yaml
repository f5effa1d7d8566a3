title: Writes are refused until the Sentinel promotes the replica
broker: redis-streams
cluster: {nodes: 2}
topics: [{name: orders, replicas: 2, native: {down-after-milliseconds: 4000}}]
producers:
  - {count: 10, resend: false}
  - {count: 10, start: 2.5s, resend: false}
  - {count: 10, start: 11s, resend: false}
groups:
  - {name: billing}
events:
  - {at: 2s, kill_node: 1}

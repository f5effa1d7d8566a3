title: Writes that WAIT confirmed survive a failover
broker: redis-streams
cluster: {nodes: 2}
topics: [{name: orders, replicas: 2, native: {down-after-milliseconds: 4000}}]
producers:
  - {count: 10, confirm: all, request_timeout: 1s, resend: false}
  - {count: 10, start: 11s, confirm: all, request_timeout: 1s, resend: false}
groups:
  - {name: billing}
events:
  - {at: 2s, kill_node: 1}

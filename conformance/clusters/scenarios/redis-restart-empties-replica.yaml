title: A primary that restarts empty before a failover empties its replica, despite WAIT
broker: redis-streams
cluster: {nodes: 2}
topics: [{name: orders, replicas: 2}]
producers:
  - {count: 10, confirm: all, request_timeout: 1s, resend: false}
  - {count: 10, start: 8s, confirm: all, request_timeout: 1s, resend: false}
groups:
  - {name: billing, workers: 0}
events:
  - {at: 2s, for: 1s, kill_node: 1}

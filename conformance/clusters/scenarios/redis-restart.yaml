title: A lone server that is killed before its first snapshot loses everything
broker: redis-streams
cluster: {nodes: 1}
topics: [{name: orders, replicas: 1}]
producers:
  - {count: 10, resend: false}
  - {count: 10, start: 6s, resend: false}
groups:
  - {name: billing, workers: 0}
events:
  - {at: 2s, for: 1s, kill_node: 1}

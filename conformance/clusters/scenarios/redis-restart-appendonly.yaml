title: With appendonly, a lone server that is killed loses nothing
broker: redis-streams
cluster: {nodes: 1}
topics: [{name: orders, replicas: 1, native: {appendonly: true}}]
producers:
  - {count: 10, resend: false}
  - {count: 10, start: 6s, resend: false}
groups:
  - {name: billing, workers: 0}
events:
  - {at: 2s, for: 1s, kill_node: 1}

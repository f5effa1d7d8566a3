title: With acks=all, what only the old leader had is sent again
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10}
  - {count: 10, start: 4.5s}
  - {count: 10, start: 18s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 4s, pause_node: [2, 3]}
  - {at: 6s, kill_node: 1}

title: Below min.insync.replicas, sends with acks=all stay unanswered
broker: kafka
cluster: {nodes: 3}
until: 24s
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10}
  - {count: 10, start: 16s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 24s, kill_node: [2, 3]}

title: With one replica, sends wait for the broker to return
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 1}]
producers:
  - {count: 10}
  - {count: 10, start: 4s}
  - {count: 10, start: 22s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 16s, kill_node: 1}

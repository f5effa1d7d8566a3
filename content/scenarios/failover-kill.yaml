title: The leader is killed
broker: kafka
cluster: {nodes: 3}
topics:
  - {name: orders, replicas: 3}
producers:
  - {count: 50, rate: 1/s}
groups:
  - {name: billing}
events:
  - {at: 5500ms, kill_node: 1}

title: A default producer rides out the death of the leader
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10}
  - {count: 10, start: 4s}
  - {count: 10, start: 22s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 16s, kill_node: 1}

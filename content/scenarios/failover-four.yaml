title: The leader is cut off from the other nodes
description: Clients can still reach node 1, but for 45 s the other two cannot.
broker: kafka
cluster: {nodes: 3}
topics:
  - {name: orders, replicas: 3}
producers:
  - {count: 60, rate: 1/s, confirm: leader}
groups:
  - {name: billing}
events:
  - {at: 5500ms, for: 45s, isolate_node: 1}

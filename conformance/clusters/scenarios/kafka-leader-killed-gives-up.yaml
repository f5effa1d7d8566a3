title: With one replica and a short delivery timeout, sends fail
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 1}]
producers:
  - {count: 10, request_timeout: 2s, delivery_timeout: 8s}
  - {count: 10, start: 4s, request_timeout: 2s, delivery_timeout: 8s}
  - {count: 10, start: 25s, request_timeout: 2s, delivery_timeout: 8s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 16s, kill_node: 1}

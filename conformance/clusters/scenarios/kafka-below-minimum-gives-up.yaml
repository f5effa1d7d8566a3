title: Below min.insync.replicas, sends fail at the delivery timeout
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, request_timeout: 2s, delivery_timeout: 6s}
  - {count: 10, start: 16s, request_timeout: 2s, delivery_timeout: 6s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 24s, kill_node: [2, 3]}

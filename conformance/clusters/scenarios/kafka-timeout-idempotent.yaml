title: An idempotent producer resends after timeouts without duplicates
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10}
  - {count: 10, start: 4s, request_timeout: 1s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 7s, pause_node: [2, 3]}

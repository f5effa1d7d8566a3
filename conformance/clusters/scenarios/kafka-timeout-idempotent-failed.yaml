title: An idempotent send that is reported as failed is stored once
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10}
  - {count: 10, start: 4s, request_timeout: 1s, native: {retries: 2}}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 7s, pause_node: [2, 3]}

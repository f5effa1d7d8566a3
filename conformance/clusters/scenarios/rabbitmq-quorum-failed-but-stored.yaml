title: Publishes that the publisher gave up on are stored once the majority is back
broker: rabbitmq-quorum
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, confirm: all, request_timeout: 3s}
  - {count: 10, start: 5s, confirm: all, request_timeout: 3s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 12s, kill_node: [2, 3]}

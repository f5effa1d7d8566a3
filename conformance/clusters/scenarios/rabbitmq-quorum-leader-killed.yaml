title: A quorum queue elects a new leader and loses nothing
broker: rabbitmq-quorum
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, confirm: all}
  - {count: 10, start: 5s, confirm: all}
  - {count: 10, start: 16s, confirm: all}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 8s, kill_node: 1}

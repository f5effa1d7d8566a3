title: Persistent messages survive the restart of their node
broker: rabbitmq
cluster: {nodes: 3}
topics: [{name: orders}]
producers:
  - {count: 10, confirm: all}
  - {count: 10, start: 16s, confirm: all}
groups:
  - {name: billing, workers: 0}
events:
  - {at: 3s, for: 8s, kill_node: 1}

title: While the node of a classic queue is down, publishes are nacked
broker: rabbitmq
cluster: {nodes: 3}
topics: [{name: orders}]
producers:
  - {count: 10, confirm: all}
  - {count: 10, start: 5s, confirm: all}
  - {count: 10, start: 16s, confirm: all}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 8s, kill_node: 1}

title: Without confirms, publishes to a classic queue whose node is down vanish
broker: rabbitmq
cluster: {nodes: 3}
topics: [{name: orders}]
producers:
  - {count: 10, confirm: none}
  - {count: 10, start: 5s, confirm: none}
  - {count: 10, start: 16s, confirm: none}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 8s, kill_node: 1}

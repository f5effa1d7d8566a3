title: Plain publishes during the election vanish
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, confirm: none}
  - {count: 10, start: 3.5s, confirm: none}
  - {count: 10, start: 20s, confirm: none}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 20s, kill_node: 1}

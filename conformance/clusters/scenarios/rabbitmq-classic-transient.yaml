title: Transient messages are confirmed, and lost when their node restarts
broker: rabbitmq
cluster: {nodes: 3}
topics: [{name: orders}]
producers:
  - {count: 10, confirm: all, native: {delivery_mode: 1}}
  - {count: 10, start: 16s, confirm: all, native: {delivery_mode: 1}}
groups:
  - {name: billing, workers: 0}
events:
  - {at: 3s, for: 8s, kill_node: 1}

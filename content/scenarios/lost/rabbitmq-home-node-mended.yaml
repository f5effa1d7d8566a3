title: Both queues are quorum queues
description: Each elects a new leader, and gets every message.
broker: rabbitmq
cluster: {nodes: 3}
producers:
  - {count: 10, rate: 1/s}
groups:
  - {name: billing, broker: rabbitmq-quorum}
  - {name: shipping, broker: rabbitmq-quorum}
events:
  - {at: 3500ms, for: 3s, kill_node: 1}
expect:
  billing.acked: 10
  shipping.acked: 10

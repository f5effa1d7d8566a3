# After https://github.com/rabbitmq/rabbitmq-server/issues/2454
title: A classic queue's node is down
description: A cluster does not replicate a classic queue. While its node is down it misses what the quorum queue beside it gets.
broker: rabbitmq
cluster: {nodes: 3}
producers:
  - {count: 10, rate: 1/s}
groups:
  - {name: billing, broker: rabbitmq}
  - {name: shipping, broker: rabbitmq-quorum}
events:
  - {at: 3500ms, for: 3s, kill_node: 1}
expect:
  billing.acked: 7
  shipping.acked: 10
  findings.not-replicated: 1
  findings.send-failed: 1

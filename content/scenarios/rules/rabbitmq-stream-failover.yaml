title: A stream confirms once a majority has the message
description: The leader is killed, and later the next one freezes. Two of three replicas are enough, so both publishes are confirmed after an election.
broker: rabbitmq-stream
cluster: {nodes: 3}
producers: [{count: 2, rate: 1/m, start: 1s, confirm: all}]
groups: [{name: billing}]
events:
  - {at: 1s, for: 10s, kill_node: 1}
  - {at: 61s, for: 1m, pause_node: 2}
expect: {confirmed: 2, billing.latency_ms.mean: 5150, unavailable_ms: 10s}

title: A quorum queue elects a new leader
description: The leader is killed, and later the next one freezes. One publish waits 0.3 s for the election, and the other 10 s.
broker: rabbitmq-quorum
cluster: {nodes: 3}
producers: [{count: 2, rate: 1/m, start: 1s, confirm: all}]
groups: [{name: billing}]
events:
  - {at: 1s, for: 10s, kill_node: 1}
  - {at: 61s, for: 1m, pause_node: 2}
expect: {confirmed: 2, billing.latency_ms.mean: 5150, unavailable_ms: 10s}

title: With acks=all, one machine holds the only copy
description: Both followers are down, so the leader alone confirms ten records. When it dies too, the partition waits for it, though the followers are back.
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers: [{count: 10, start: 20s}]
groups: [{name: billing}]
events:
  - {at: 1s, for: 30s, kill_node: [2, 3]}
  - {at: 21s, for: 60s, kill_node: 1}
until: 60s
expect: {confirmed: 10, confirmed_lost: 0, billing.latency_ms.max: 0, unavailable_ms: 39s}

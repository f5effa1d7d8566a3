title: A Redis failover loses confirmed entries
description: The primary freezes, and is replaced 3.4 s later. It thaws at 10 s, and confirms writes for 10 s more, which vanish when it is demoted.
broker: redis-streams
cluster: {nodes: 2}
topics: [{name: orders, replicas: 2, native: {down-after-milliseconds: 2000}}]
producers: [{count: 20, rate: 1/s, start: 10500ms}]
groups: [{name: billing}]
events: [{at: 3s, for: 7s, pause_node: 1}]
expect: {confirmed: 20, confirmed_lost: 10, unavailable_ms: 3400ms}

title: An isolated primary confirms writes that are lost when it is demoted
broker: redis-streams
cluster: {nodes: 2}
topics: [{name: orders, replicas: 2, native: {down-after-milliseconds: 4000}}]
producers:
  - {count: 10, resend: false}
  - {count: 10, start: 2.5s, resend: false}
  - {count: 10, start: 28s, resend: false}
groups:
  - {name: billing}
events:
  - {at: 2s, for: 10s, isolate_node: 1}

title: min-replicas-to-write refuses writes only once the replica lags too far
broker: redis-streams
cluster: {nodes: 2}
topics: [{name: orders, replicas: 2, min_in_sync: 2, native: {min-replicas-max-lag: 3}}]
producers:
  - {count: 10, resend: false}
  - {count: 10, start: 2.5s, resend: false}
  - {count: 10, start: 8s, resend: false}
  - {count: 10, start: 13s, resend: false}
groups:
  - {name: billing}
events:
  - {at: 2s, for: 8s, pause_node: 2}

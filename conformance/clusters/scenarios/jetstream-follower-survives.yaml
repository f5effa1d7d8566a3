title: With only a follower left, publishes fail and none is stored
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, resend: false, request_timeout: 2s}
  - {count: 10, start: 3.5s, resend: false, request_timeout: 2s}
  - {count: 10, start: 32s, resend: false, request_timeout: 2s}
groups:
  - {name: billing}
events:
  - {at: 3s, kill_node: 1}
  - {at: 3s, for: 10s, kill_node: 2}

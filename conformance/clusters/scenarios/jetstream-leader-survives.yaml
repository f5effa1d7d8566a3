title: Publishes that time out on a leader without a majority are stored later
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, resend: false, request_timeout: 2s}
  - {count: 10, start: 3.5s, resend: false, request_timeout: 2s}
  - {count: 10, start: 28s, resend: false, request_timeout: 2s}
  - {count: 10, start: 50s, resend: false, request_timeout: 2s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 30s, kill_node: 2}
  - {at: 3s, kill_node: 3}

title: Without Nats-Msg-Id, a publish that is resent after a timeout is stored twice
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, resend: true, request_timeout: 1500ms}
  - {count: 10, start: 3.25s, resend: true, request_timeout: 1500ms}
  - {count: 10, start: 8s, resend: true, request_timeout: 1500ms}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 2500ms, pause_node: [2, 3]}

title: A publisher that resends after a lost confirm stores the message twice
broker: rabbitmq-quorum
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 3, start: 5s, rate: 1/2s, confirm: all, resend: true, request_timeout: 1500ms}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 8s, kill_node: 1}
  - {at: 6.5s, for: 1s, drop_confirms: 1}

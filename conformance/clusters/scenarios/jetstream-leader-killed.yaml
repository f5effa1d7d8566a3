title: Publishes fail until three replicas have elected a new leader
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, resend: false}
  - {count: 10, start: 3.5s, resend: false}
  - {count: 10, start: 20s, resend: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 20s, kill_node: 1}

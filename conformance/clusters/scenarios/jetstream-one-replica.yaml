title: A stream with one replica takes nothing until its server returns
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 1}]
producers:
  - {count: 10, resend: false}
  - {count: 10, start: 3.5s, resend: false}
  - {count: 10, start: 18s, resend: false}
  - {count: 10, start: 33s, resend: false}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 20s, kill_node: 1}

title: A publisher that resends after a nack rides out the restart of a classic queue
broker: rabbitmq
cluster: {nodes: 3}
topics: [{name: orders}]
producers:
  - {count: 10, confirm: all, resend: true}
  - {count: 10, start: 5s, confirm: all, resend: true}
  - {count: 10, start: 16s, confirm: all, resend: true}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 8s, kill_node: 1}

title: With only a follower left, publishes wait for a majority
broker: rabbitmq-quorum
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers:
  - {count: 10, confirm: all}
  - {count: 10, start: 5s, confirm: all}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 12s, kill_node: [1, 2]}

title: An unclean election loses records that were confirmed and read
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 1, unclean_election: true}]
producers:
  - {count: 10}
  - {count: 10, start: 17s}
groups:
  - {name: billing}
events:
  - {at: 3s, for: 28s, pause_node: 3}
  - {at: 5s, for: 26s, pause_node: 2}
  - {at: 19s, for: 24s, kill_node: 1}

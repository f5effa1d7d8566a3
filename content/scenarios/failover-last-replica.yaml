title: The last replica in sync dies
description: Both followers are down for long enough to leave the in-sync set. The leader dies just before they return, and is away for a minute.
broker: kafka
cluster: {nodes: 3}
topics:
  - {name: orders, replicas: 3, min_in_sync: 1, unclean_election: true}
producers:
  - {count: 12, rate: 1/3s, start: 1s}
groups:
  - {name: billing}
events:
  - {at: 5s, for: 25s, kill_node: [2, 3]}
  - {at: 29s, for: 1m, kill_node: 1}

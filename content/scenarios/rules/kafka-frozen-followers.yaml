title: A default producer waits for the followers
description: The followers are frozen when the leader dies. The producer has had no confirm, so it sends the records again to the new leader.
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers: [{count: 10, start: 2s}]
groups: [{name: billing}]
events:
  - {at: 1s, for: 3s, pause_node: [2, 3]}
  - {at: 3s, kill_node: 1}
expect: {confirmed: 10, confirmed_lost: 0, resent: 10, billing.acked: 10}

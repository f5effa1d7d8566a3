title: A leader without a majority stores what it cannot acknowledge
description: The publish at 5 s times out, and is stored all the same. By 15 s the leader has stepped down, and stores nothing.
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers: [{count: 2, rate: 6/m, start: 5s}]
groups: [{name: billing}]
events: [{at: 1s, for: 30s, kill_node: [2, 3]}]
expect: {failed: 2, billing.acked: 1}

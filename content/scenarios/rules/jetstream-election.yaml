title: Publishes fail until JetStream has a new leader
description: The leader of three replicas is killed, and the election takes about 6 s.
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: billing}]
events: [{at: 1500ms, kill_node: 1}]
expect: {failed: 6, confirmed: 4, confirmed_lost: 0}

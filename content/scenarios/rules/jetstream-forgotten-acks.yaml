title: One replica forgets the last acks
description: The server is killed 150 ms after the first ack and 50 ms after the second. The second message comes again.
broker: jetstream
cluster: {nodes: 1}
producers: [{count: 2, rate: 10/s}]
groups: [{name: billing}]
events: [{at: 150ms, for: 5s, kill_node: 1}]
expect: {billing.duplicates: 1}

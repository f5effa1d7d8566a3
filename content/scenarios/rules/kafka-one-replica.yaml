title: A topic has one replica unless you ask for more
description: Its node is down for three minutes. The other two have no copy, and the producer gives up after two.
broker: kafka
cluster: {nodes: 3}
producers: [{count: 10, start: 2s}]
groups: [{name: billing}]
events: [{at: 1s, for: 3m, kill_node: 1}]
expect: {failed: 10, billing.copies: 0}

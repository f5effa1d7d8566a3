title: A stream has at most five replicas
description: The server refuses six, even in a cluster that has the nodes.
broker: jetstream
cluster: {nodes: 6}
topics: [{name: orders, replicas: 6}]
producers: [{count: 1}]
groups: [{name: billing}]
expect: {findings.setting-out-of-range: 1}

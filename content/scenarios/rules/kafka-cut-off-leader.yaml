title: A leader that is cut off goes on confirming
description: With acks=1 the producer gets no error, so it stays with the old leader until it refreshes its metadata five minutes later.
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers: [{count: 10, rate: 1/m, start: 30s, confirm: leader}]
groups: [{name: billing}]
events: [{at: 1s, for: 15m, isolate_node: 1}]
expect: {confirmed: 10, confirmed_lost: 5}

title: A plain publish is not acknowledged
description: The stream has no leader for a while. The producer waits for no answer, so it never learns that six messages went nowhere.
broker: jetstream
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3}]
producers: [{count: 10, rate: 1/s, confirm: none}]
groups: [{name: billing}]
events: [{at: 1500ms, kill_node: 1}]
expect: {failed: 0, confirmed_lost: 6, billing.acked: 4}

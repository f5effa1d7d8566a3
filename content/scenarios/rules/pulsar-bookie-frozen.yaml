title: A Pulsar write waits for both of its copies
description: Of two bookies, one is frozen for a minute. The send gets no answer, and fails after 30 s.
broker: pulsar
cluster: {nodes: 2}
producers: [{count: 1, start: 2s}]
groups: [{name: billing}]
events: [{at: 1s, for: 50s, pause_node: 2}]
expect: {failed: 1, confirmed: 0}

title: XACK deletes nothing
description: A month after they were acknowledged, all five entries can be read again.
broker: redis-streams
producers: [{count: 5}]
groups: [{name: billing}]
events: [{at: 30d, rewind: billing}]
expect: {billing.runs: 10}

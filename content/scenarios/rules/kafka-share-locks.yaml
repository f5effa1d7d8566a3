title: Locks run while records wait in the client
description: One poll takes five records of 8 s each. The locks of the last two run out at 30 s.
broker: kafka-share
until: 31s
producers: [{count: 5}]
groups: [{name: billing, handler: {time: 8s}}]
expect: {billing.acked: 3, billing.timeouts: 2}

title: A NATS client buffers 64 MiB
description: Of a burst of 100 messages of 1 MiB, the buffer takes 64 and the handler one. The rest are dropped.
broker: nats
producers: [{count: 100, size: 1MiB}]
groups: [{name: billing, handler: {time: 1s}}]
expect: {billing.acked: ">= 64", billing.lost: ">= 35"}

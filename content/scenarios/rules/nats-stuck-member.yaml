title: A stuck member of a queue group keeps its share
description: One of two members is stuck for a minute. About half of the messages go to it, and wait.
broker: nats
until: 30s
producers: [{count: 100, rate: 10/s}]
groups: [{name: billing, workers: 2}]
events: [{at: 0s, for: 1m, stall: billing/1}]
expect: {billing.held: ">= 30", billing.acked: ">= 30"}

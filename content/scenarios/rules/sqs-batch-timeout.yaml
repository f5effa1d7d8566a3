title: The visibility timeout runs for the whole batch
description: Ten messages of 4 s are received at once. At 30 s, three of them are still not done.
broker: sqs
until: 31s
producers: [{count: 10}]
groups: [{name: billing, prefetch: 10, handler: {time: 4s}}]
expect: {billing.acked: 7, billing.timeouts: 3}

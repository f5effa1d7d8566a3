title: Ten a second is 25.92 million a month, at three requests each, less the free million; two workers at $0.10 an hour
broker: sqs
until: 100s
prices: {worker_hour: 0.10}
producers: [{count: 1000, rate: 10/s}]
groups: [{name: g, workers: 2, handler: {time: 50ms}}]
expect: {cost.broker: 30.70, cost.workers: 144, cost.total: 174.70}
---
title: Full batches of ten leave 1.2 requests for each message
broker: sqs
until: 100s
producers: [{count: 1000}]
groups: [{name: g, prefetch: 10, handler: {time: 50ms}}]
expect: {cost.broker: 12.04}
---
title: A batch that never fills saves nothing
broker: sqs
until: 100s
producers: [{count: 1000, rate: 10/s}]
groups: [{name: g, prefetch: 10, handler: {time: 50ms}}]
expect: {cost.broker: 30.70}
---
title: A broker that you run costs its node for 720 hours, and classic and quorum queues share it
broker: rabbitmq
prices: {node_hour: 0.5}
producers: [{count: 10, rate: 1/s}]
groups: [{name: a}, {name: b, broker: rabbitmq-quorum}]
expect: {cost.broker: 360, cost.workers: 59.90}
---
title: A run that takes no time still pays for its worker
broker: kafka
producers: [{count: 1}]
groups: [{name: g}]
expect: {cost.total: 59.90}
---
title: Lambda bills 25.92 million invocations and 1.296 million GB-seconds, less the free tier, and no machine
broker: sqs
until: 100s
producers: [{count: 1000, rate: 10/s}]
groups: [{name: g, runner: lambda, batch: 1, handler: {time: 100ms}}]
expect: {cost.workers: 19.92}
---
title: In a mixed pipeline each broker bills its own part
broker: kafka
until: 100s
prices: {node_hour: 0.1}
topics: [{name: in}, {name: out, broker: sqs}]
producers: [{topic: in, count: 1000, rate: 10/s}]
groups: [{name: bridge, topic: in, handler: {publish: out}}, {name: g, topic: out}]
expect: {cost.broker: 102.70}
---
title: Each node of a cluster is billed, for 720 hours
broker: kafka
cluster: {nodes: 3}
prices: {node_hour: 0.5}
producers: [{count: 1}]
groups: [{name: g}]
expect: {cost.broker: 1080}

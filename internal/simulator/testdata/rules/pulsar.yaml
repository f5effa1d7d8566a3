title: Exclusive is the default, and has one consumer
broker: pulsar
producers: [{count: 6}]
groups: [{name: g, workers: 3}]
expect: {g.idle_workers: 2}
---
title: Failover has one consumer for each partition
broker: pulsar
topics: [{partitions: 2}]
producers: [{count: 6}]
groups: [{name: g, workers: 3, subscription: failover}]
expect: {g.idle_workers: 1, g.workers.2.runs: 3}
---
title: A nack waits 60 s, and maxRedeliverCount 2 is 3 deliveries
broker: pulsar
producers: [{count: 1}]
groups: [{name: g, native: {subscriptionType: Shared, maxRedeliverCount: 2}, handler: {poison: [1]}}]
expect: {g.deliveries: 3, g.dead_lettered: 1, elapsed_ms: 120000}
---
title: One key has one consumer on Key_Shared
broker: pulsar
producers: [{count: 9, keys: [k]}]
groups: [{name: g, workers: 3, subscription: key_shared, handler: {time: [3s, 1s]}}]
expect: {g.idle_workers: 2, g.out_of_order: 0}

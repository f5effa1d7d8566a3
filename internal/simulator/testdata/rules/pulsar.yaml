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
---
title: An Exclusive subscription delivers a delayed message at once
broker: pulsar
producers: [{count: 1, delay: 60s}]
groups: [{name: s, subscription: exclusive}]
expect: {s.latency_ms.max: 0, findings.unsupported-setting: 1}
---
title: A Shared subscription waits for the delay
broker: pulsar
producers: [{count: 1, delay: 60s}]
groups: [{name: s, subscription: shared}]
expect: {s.latency_ms.max: 60000}
---
title: A nack on Failover brings back all three, and the second is in its handler
broker: pulsar
producers: [{count: 3}]
groups: [{name: s, subscription: failover, retry: {delay: 1s}, handler: {time: [10ms, 3s, 3s], fail_first: {1: 1}}}]
expect: {s.deliveries: 6, s.duplicates: 1, findings.redelivered-all: 1}
---
title: The client refuses an ack timeout below a second
broker: pulsar
producers: [{count: 1}]
groups: [{name: s, subscription: shared, native: {ackTimeoutMillis: 100}}]
expect: {findings.setting-out-of-range: 1}
---
title: At the backlog quota, producer_request_hold makes a send wait for room
broker: pulsar
producers: [{count: 5}]
groups: [{name: s, max_length: 2, native: {backlogQuotaPolicy: producer_request_hold}, handler: {time: 100ms}}]
expect: {refused: 0, failed: 0, s.acked: 5, findings.publish-refused: 1}
---
title: A send that is held fails at its timeout of 30 s
broker: pulsar
producers: [{count: 5}]
groups: [{name: s, max_length: 2, workers: 0}]
events: [{at: 40s, scale: s, to: 1}]
expect: {failed: 3, refused: 3, s.acked: 2}
---
title: producer_exception fails it at once
broker: pulsar
producers: [{count: 5}]
groups: [{name: s, max_length: 2, native: {backlogQuotaPolicy: producer_exception}, handler: {time: 100ms}}]
expect: {refused: 3, resent: 0, s.acked: 2}

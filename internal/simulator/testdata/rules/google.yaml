title: The client renews the deadline, so a slow handler runs once
broker: google-pubsub
producers: [{count: 3}]
groups: [{name: g, handler: {time: 25s}}]
expect: {g.runs: 3, g.timeouts: 0}
---
title: A dead-letter topic takes a message after 5 attempts
broker: google-pubsub
producers: [{count: 1}]
groups: [{name: g, dead_letter: true, handler: {poison: [1]}}]
expect: {g.deliveries: 5, g.dead_lettered: 1, elapsed_ms: 0}
---
title: A retry policy grows to its maximum; 10 + 20 + 30 s
broker: google-pubsub
producers: [{count: 1}]
groups: [{name: g, native: {retryPolicy: {minimumBackoff: 10s, maximumBackoff: 30s}}, handler: {fail_first: {1: 3}}}]
expect: {elapsed_ms: 60000}
---
title: An ordering key holds back only its own messages
broker: google-pubsub
until: 10s
producers: [{count: 6, keys: [a, b]}]
groups: [{name: g, ordered: true, retry: {delay: 1s}, handler: {poison: [1]}}]
expect: {g.acked: 3, g.held: 3, findings.head-of-line-blocking: 1}
---
title: A filter sees attributes, and a seek needs retained acks
broker: google-pubsub
producers: [{count: 2, headers: {region: eu}}, {count: 3}]
groups: [{name: g, native: {filter: 'attributes.region = "eu"', retainAckedMessages: true}}]
events: [{at: 1s, rewind: g, to: earliest}]
expect: {g.copies: 2, g.duplicates: 2}
---
title: The client library's deadline of 10 s replaces the subscription's
broker: google-pubsub
producers: [{count: 1}]
groups: [{name: s, workers: 2, native: {ackDeadlineSeconds: 600}, handler: {time: 5s}}]
events: [{at: 1s, crash: s/1}]
expect: {s.latency_ms.max: 15000, findings.unsupported-setting: 1}
---
title: The topic's longer retention keeps what the subscription's would not
broker: google-pubsub
topics: [{retention: 7d}]
producers: [{count: 3, start: 1s}]
groups: [{name: s, native: {messageRetentionDuration: 600}}]
events: [{at: 0s, crash: s, for: 1h}]
expect: {s.acked: 3, s.lost: 0}

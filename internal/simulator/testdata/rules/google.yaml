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

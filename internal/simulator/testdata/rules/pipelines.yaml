title: A handler publishes on success, from one broker to another
broker: kafka
topics: [{name: raw}, {name: jobs, broker: sqs}]
producers: [{topic: raw, count: 4}]
groups:
  - {name: clean, topic: raw, max_deliveries: 1, handler: {time: 1s, publish: jobs, poison: [2]}}
  - {name: work, topic: jobs, handler: {time: 1s}}
expect: {work.acked: 3, published: 7, elapsed_ms: 5000}
---
title: A duplicate upstream is a second message downstream
broker: sqs
topics: [{name: a}, {name: b}]
producers: [{topic: a, count: 1}]
groups:
  - {name: first, topic: a, workers: 2, ack_timeout: 5s, handler: {time: 7s, publish: b}}
  - {name: second, topic: b}
expect: {first.duplicates: 1, second.copies: 2, second.repeated_effects: 1, findings.published-twice: 1}
---
title: A dependency that takes 2 calls a second fails the other 8 of a burst
broker: sqs
until: 1s
producers: [{count: 10}]
groups: [{name: g, workers: 10, handler: {time: 100ms, capacity: 2/s}}]
expect: {g.failures: 8, findings.retry-storm: 1}

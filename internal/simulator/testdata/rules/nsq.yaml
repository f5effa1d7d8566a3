title: The client runs a message 5 times, 90 s times the attempt apart, and discards the 6th delivery
broker: nsq
producers: [{count: 1}]
groups: [{name: g, handler: {poison: [1]}}]
expect: {g.runs: 5, g.deliveries: 6, g.lost: 1, elapsed_ms: 1350000}
---
title: The first channel inherits what the topic held
broker: nsq
producers: [{count: 5}]
groups: [{name: first, join_at: 1s}, {name: second, join_at: 2s}]
expect: {first.acked: 5, second.copies: 0}
---
title: RDY 1 keeps further handlers idle
broker: nsq
producers: [{count: 8}]
groups: [{name: one, concurrency: 4, handler: {time: 1s}}, {name: four, concurrency: 4, prefetch: 4, handler: {time: 1s}}]
expect: {one.latency_ms.max: 8000, four.latency_ms.max: 2000}
---
title: What a crashed client held waits out the timeout of 60 s
broker: nsq
producers: [{count: 1}]
groups: [{name: g, handler: {time: 2s}}]
events: [{at: 1s, crash: g/1, for: 1s}]
expect: {elapsed_ms: 62000}
---
title: A restart loses the memory queue and keeps the overflow on disk
broker: nsq
producers: [{count: 10}]
groups: [{name: g, workers: 0, native: {mem-queue-size: 4}}]
events: [{at: 1s, restart: broker}]
expect: {g.lost: 4, g.held: 6, findings.lost-in-restart: 1}
---
title: An ephemeral channel goes with its last client
broker: nsq
producers: [{count: 10}]
groups: [{name: g, ephemeral: true, handler: {time: 1s}}]
events: [{at: 2500ms, crash: g}]
expect: {g.acked: 2, g.lost: 8}

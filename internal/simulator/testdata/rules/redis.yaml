title: A failed entry stays pending while no one claims it
broker: redis-streams
producers: [{count: 3}]
groups: [{name: g, handler: {poison: [2]}}]
expect: {g.deliveries: 3, g.held: 1, findings.never-redelivered: 1}
---
title: It is claimed once it has been idle for the threshold
broker: redis-streams
producers: [{count: 1}]
groups: [{name: g, native: {min-idle-time: 5000}, handler: {fail_first: {1: 1}}}]
expect: {g.deliveries: 2, elapsed_ms: 5000}
---
title: Pub/Sub has no groups, and a dot is ordinary in a glob
broker: redis-pubsub
producers: [{count: 4, subject: orders.eu.new}]
groups: [{name: g, workers: 3, native: {filter: orders.*}}]
expect: {g.copies: 12, g.workers.3.runs: 4}
---
title: A restart without persistence deletes the group, so it gets only the first five
broker: redis-streams
topics: [{name: t, native: {appendonly: "no"}}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g}]
events: [{at: 4500ms, restart: broker}]
expect: {g.acked: 5, findings.group-lost-in-restart: 1}

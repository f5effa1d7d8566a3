title: A dead-letter topic with no subscription keeps nothing
description: The subscription that is to read the dead letters is created an hour too late.
broker: pulsar
topics: [{name: orders}, {name: dead}]
producers: [{topic: orders, count: 1}]
groups:
  - {name: billing, topic: orders, subscription: shared, max_deliveries: 2, dead_letter: dead, handler: {poison: [1]}}
  - {name: ops, topic: dead, join_at: 1h, start_from: earliest}
expect: {billing.acked: 0, ops.copies: 0}

title: Two subscriptions, each with its own backlog
description: Billing's four subscribers share one subscription, and finish a customer's messages in any order. Analytics has its own.
broker: google-pubsub
topics:
  - {name: orders}
producers:
  - {count: 48, keys: {count: 3}}
groups:
  - {name: billing, workers: 4, prefetch: 1, ordered: false, handler: {time: {uniform: [100ms, 1s]}}}
  - {name: analytics, handler: {time: 150ms}}
expect:
  billing.acked: 48
  analytics.acked: 48
  billing.out_of_order: "> 0"

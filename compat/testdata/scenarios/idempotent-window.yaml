title: A resend outlasts the deduplication window
description: A producer sends three orders, and sends them again under the same ids three minutes later.
broker: jetstream
producers:
  - {name: first, count: 3, keys: [alice], dedup_id: [order-1, order-2, order-3]}
  - {name: resend, count: 3, start: 3m, keys: [alice], dedup_id: [order-1, order-2, order-3]}
groups:
  - {name: billing, prefetch: 1, handler: {time: 5s}}
expect:
  deduplicated: 0 # the window is two minutes
  billing.acked: 6

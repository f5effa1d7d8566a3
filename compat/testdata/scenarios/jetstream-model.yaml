title: One stream, three views of it
description: Billing reads everything, shipping only Europe, and an audit created later starts from the first message.
broker: jetstream
topics:
  - {name: orders, native: {Retention: limits}}
producers:
  - {count: 20, rate: 4/s, subject: orders.eu.new}
  - {count: 20, rate: 4/s, subject: orders.us.new}
groups:
  - {name: billing, workers: 3, prefetch: 1, handler: {time: 300ms}}
  - {name: eu-shipping, filter: orders.eu.*, prefetch: 1, handler: {time: 200ms}}
  - {name: audit, join_at: 6s, prefetch: 1, handler: {time: 50ms}}
expect:
  billing.acked: 40
  eu-shipping.acked: 20
  audit.acked: 40

title: The final wildcard needs one more token
description: The subject orders does not match orders.>, and orders.new does.
broker: nats
producers:
  - {count: 1, subject: orders}
  - {count: 1, subject: orders.new}
groups: [{name: billing, native: {filter: "orders.>"}}]
expect: {billing.acked: 1, unrouted: 1}

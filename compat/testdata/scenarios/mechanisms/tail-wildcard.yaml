title: The > wildcard needs at least one more word
broker: nats
producers:
  - {count: 1, subject: orders}
  - {count: 1, subject: orders.eu}
  - {count: 1, subject: orders.eu.new}
groups:
  - {name: billing, native: {filter: "orders.>"}}

title: A glob runs across dots
broker: redis-pubsub
producers:
  - {count: 1, subject: orders}
  - {count: 1, subject: orders.eu}
  - {count: 1, subject: orders.eu.new}
  - {count: 1, subject: orders.us}
  - {count: 1, subject: refunds}
groups:
  - {name: star, native: {filter: "orders.*"}}
  - {name: marks, native: {filter: "orders.??"}}
  - {name: class, native: {filter: "orders.[^e]*"}}

title: A direct exchange takes wildcards literally
broker: rabbitmq
topics:
  - {name: orders, routing: direct}
producers:
  - {count: 2, subject: orders.eu}
  - {count: 1, subject: "orders.*"}
  - {count: 1, subject: orders.us}
groups:
  - {name: europe, filter: orders.eu}
  - {name: literal, filter: "orders.*"}

title: One publish, three groups
description: Each group whose filter matches gets a copy, and the workers of a group share that copy.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {count: 100, rate: 20/s, subject: orders.eu.new}
groups:
  - {name: eu-orders, filter: orders.eu.*, workers: 4, handler: {time: 140ms}}
  - {name: all-orders, filter: "orders.#", workers: 2, handler: {time: 70ms}}
  - {name: payments, filter: "payments.#", workers: 1, handler: {time: 40ms}}
expect:
  eu-orders.copies: 100
  all-orders.copies: 100
  payments.copies: 0
  eu-orders.idle_workers: 0

title: An exchange and its queues
description: A topic exchange copies each message into every queue whose binding matches its routing key.
broker: rabbitmq
topics:
  - {name: orders, routing: topic}
producers:
  - {count: 24, rate: 4/s, subject: orders.eu.new}
  - {count: 12, rate: 2/s, subject: orders.us.void}
groups:
  - {name: billing, filter: "orders.#", workers: 3, prefetch: 1, handler: {time: 400ms}}
  - {name: eu-shipping, filter: orders.eu.*, prefetch: 1, handler: {time: 200ms}}
  - {name: refunds, filter: "#.void", prefetch: 1, handler: {time: 200ms}}
expect:
  billing.acked: 36
  eu-shipping.acked: 24
  refunds.acked: 12

title: A subject that matches nothing
description: A producer adds a word to its routing key. The binding no longer matches, and nobody is told.
broker: rabbitmq
topics:
  - {name: orders, routing: topic}
producers:
  - {count: 10, rate: 2/s, subject: orders.new}
  - {count: 10, rate: 2/s, start: 5s, subject: orders.eu.new}
groups:
  - {name: billing, filter: orders.*, handler: {time: 200ms}}
expect:
  billing.acked: 10
  unrouted: 10
  refused: 0

title: Three subjects, three filters
description: Each queue gets the messages whose routing key matches its binding.
broker: rabbitmq
topics:
  - {name: orders, routing: topic}
producers:
  - {count: 10, rate: 2/s, subject: orders.eu.new}
  - {count: 10, rate: 2/s, subject: orders.us.new}
  - {count: 10, rate: 2/s, subject: orders.eu.paid}
groups:
  - {name: europe, filter: orders.eu.*, handler: {time: 100ms}}
  - {name: new-orders, filter: orders.*.new, handler: {time: 100ms}}
  - {name: audit, filter: "orders.#", handler: {time: 100ms}}
expect:
  europe.copies: 20
  new-orders.copies: 20
  audit.copies: 30

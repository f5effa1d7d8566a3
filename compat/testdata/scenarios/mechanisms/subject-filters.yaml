title: Subject patterns pick what each group gets
broker: rabbitmq
producers:
  - {count: 1, subject: orders}
  - {count: 2, subject: orders.eu}
  - {count: 2, subject: orders.eu.new}
  - {count: 1, subject: orders.us.new}
  - {count: 1, subject: refunds.eu.new}
  - {count: 1, subject: audit}
groups:
  - {name: all-orders, filter: "orders.#"}
  - {name: one-word, filter: "orders.*"}
  - {name: europe, filter: "*.eu.*"}
  - {name: exact, filter: orders.us.new}

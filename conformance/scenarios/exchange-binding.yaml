title: One exchange feeds another with the messages that match its binding
broker: rabbitmq
topics:
  - {name: orders}
  - {name: europe, bindings: [{topic: orders, filter: "eu.#"}]}
producers:
  - {topic: orders, count: 2, subject: eu.new}
  - {topic: orders, count: 1, subject: eu.paid}
  - {topic: orders, count: 2, subject: us.new}
groups:
  - {name: billing, topic: europe, filter: "*.new"}
  - {name: audit, topic: europe}

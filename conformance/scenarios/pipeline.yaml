title: A handler publishes to a second topic, which two groups read
broker: kafka
topics: [{name: orders}, {name: invoices}]
producers:
  - {topic: orders, count: 4}
groups:
  - {name: billing, topic: orders, handler: {time: 100ms, publish: invoices}}
  - {name: mail, topic: invoices, handler: {time: 20ms}}
  - {name: audit, topic: invoices}

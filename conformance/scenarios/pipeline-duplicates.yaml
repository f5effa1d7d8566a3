title: A handler that outlasts its timeout publishes twice, and the next group gets two messages
broker: jetstream
topics: [{name: orders}, {name: invoices}]
producers:
  - {topic: orders, count: 1}
groups:
  - {name: billing, topic: orders, workers: 2, prefetch: 1, ack_timeout: 2s, handler: {time: 3500ms, publish: invoices}}
  - {name: mail, topic: invoices, handler: {time: 20ms}}

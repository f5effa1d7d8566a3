title: A poison message goes to a named dead-letter topic, where another group reads it
broker: rabbitmq-quorum
topics: [{name: orders}, {name: failed}]
producers:
  - {topic: orders, count: 3}
groups:
  - {name: billing, topic: orders, max_deliveries: 2, dead_letter: failed, handler: {time: 20ms, poison: [2]}}
  - {name: support, topic: failed, handler: {time: 20ms}}

title: A full dead-letter queue refuses three dead letters, which are lost
broker: rabbitmq
topics: [{name: orders}, {name: failed, routing: fanout}]
producers:
  - {topic: orders, count: 5}
groups:
  - {name: billing, topic: orders, on_failure: reject, dead_letter: failed, handler: {fail_rate: 100%}}
  - {name: support, topic: failed, workers: 0, max_length: 2, overflow: reject-publish}
events:
  - {at: 1s, scale: support, to: 1}

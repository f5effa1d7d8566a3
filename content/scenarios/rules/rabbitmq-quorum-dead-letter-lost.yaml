title: A dead letter is lost on its way
description: The dead-letter queue has room for two of five, and the source does not try again.
broker: rabbitmq-quorum
topics: [{name: orders}, {name: dead}]
producers: [{topic: orders, count: 5}]
groups:
  - {name: billing, topic: orders, overflow: reject-publish, on_failure: reject, dead_letter: dead, handler: {fail_rate: 1}}
  - {name: parked, topic: dead, workers: 0, max_length: 2, overflow: reject-publish, broker: rabbitmq}
expect: {billing.dead_lettered: 2, billing.lost: 3}

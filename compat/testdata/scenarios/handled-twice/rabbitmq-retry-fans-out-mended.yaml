title: Retry to the queue that failed
description: An exchange of its own leads back to billing alone.
broker: rabbitmq
topics:
  - {name: orders}
  - {name: billing-retry}
producers:
  - {topic: orders, count: 1}
groups:
  - name: billing
    bindings: [{topic: orders}, {topic: billing-retry}]
    on_failure: reject
    dead_letter: billing-retry
    handler: {time: 1s, fail_first: {1: 2}}
  - name: shipping
    topic: orders
    handler: {time: 1s}
expect:
  billing.runs: 3
  shipping.runs: 1

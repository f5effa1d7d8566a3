# After https://github.com/EasyNetQ/EasyNetQ/issues/892
title: A retry goes to every queue again
description: Billing sends its failures back through the shared exchange, so shipping gets the order three times.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {topic: orders, count: 1}
groups:
  - name: billing
    topic: orders
    on_failure: reject
    dead_letter: orders
    handler: {time: 1s, fail_first: {1: 2}}
  - name: shipping
    topic: orders
    handler: {time: 1s}
expect:
  billing.runs: 3
  shipping.runs: 3
  shipping.repeated_effects: 2
  findings.retry-fans-out: 1

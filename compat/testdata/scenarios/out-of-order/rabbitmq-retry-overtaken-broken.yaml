title: A retry is overtaken in the prefetch buffer
description: There is one consumer, but it already holds the later messages when the first one fails.
broker: rabbitmq-quorum
producers:
  - {count: 5, keys: [order-42]}
groups:
  - name: status
    prefetch: 5
    handler: {time: 1s, fail_first: {1: 1}}
expect:
  status.out_of_order: 1
  findings.out-of-order: 1

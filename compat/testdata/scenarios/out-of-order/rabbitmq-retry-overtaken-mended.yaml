title: A prefetch of one
description: The failed message is next in line again before anything else is handed out.
broker: rabbitmq-quorum
producers:
  - {count: 5, keys: [order-42]}
groups:
  - name: status
    prefetch: 1
    handler: {time: 1s, fail_first: {1: 1}}
expect:
  status.out_of_order: 0
  status.acked: 5

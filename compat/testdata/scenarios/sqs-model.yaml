title: Four workers share one queue
description: A standard queue keeps all four workers busy, so a customer's quick job can finish before their earlier, slow one.
broker: sqs
topics:
  - {name: orders}
producers:
  - {count: 40, keys: {count: 2}}
groups:
  - {name: billing, workers: 4, handler: {time: {uniform: [100ms, 1s]}}}
expect:
  billing.acked: 40
  billing.idle_workers: 0
  billing.out_of_order: "> 0"

title: Two workers, one key
description: Every message is about the same account. They leave the queue in order, and the quick ones finish first.
broker: rabbitmq
topics:
  - {name: accounts}
producers:
  - {count: 8, rate: 1/s, keys: [alice]}
groups:
  - {name: ledger, workers: 2, handler: {time: [1800ms, 300ms]}}
expect:
  ledger.acked: 8
  ledger.out_of_order: 4

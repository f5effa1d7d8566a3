title: Pulsar's two ways of placing a key
description: Java's string hash puts a and c in one of two partitions, so a Failover consumer is idle. Key_Shared places keys on a ring of its own.
broker: pulsar
topics: [{name: orders, partitions: 2}, {name: accounts}]
producers:
  - {topic: orders, count: 10, keys: [a, c]}
  - {topic: accounts, count: 200, keys: {count: 100}}
groups:
  - {name: failover, topic: orders, subscription: failover, workers: 2}
  - {name: key-shared, topic: accounts, subscription: key_shared, workers: 4, handler: {time: 100ms}}
expect: {failover.idle_workers: 1, key-shared.idle_workers: 0, key-shared.out_of_order: 0}

title: Two clients send one key to two partitions
description: The Java producer hashes the key with murmur2 and librdkafka with CRC32, so the later records overtake the earlier ones.
broker: kafka
topics:
  - {name: orders, partitions: 3}
producers:
  - {count: 3, client: java, keys: [foobar]}
  - {count: 3, client: librdkafka, keys: [foobar], start: 100ms}
groups:
  - {name: billing, workers: 3, handler: {time: 1s}}
expect:
  billing.idle_workers: 1
  billing.out_of_order: 2

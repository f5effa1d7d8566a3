# After https://github.com/confluentinc/librdkafka/issues/554
title: A second Kafka consumer gets nothing
description: All ten records are in one partition, and a partition has one reader.
broker: kafka
topics:
  - {name: orders, partitions: 1}
producers:
  - {count: 10}
groups:
  - name: billing
    workers: 2
    handler: {time: 1s}
expect:
  billing.workers.1.runs: 10
  billing.idle_workers: 1
  elapsed_ms: 10000
  findings.idle-workers: 1

title: A partition for each consumer
description: Eight readers can finish sixteen a second, so nothing waits.
broker: kafka
until: 60s
topics:
  - {name: clicks, partitions: 8}
producers:
  - {count: 590, rate: 10/s}
groups:
  - name: stats
    workers: 8
    handler: {time: 500ms}
expect:
  stats.held: 0
  stats.latency_ms.max: 500

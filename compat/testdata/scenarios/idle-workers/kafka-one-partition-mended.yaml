title: Two partitions keep two consumers busy
description: The records are spread evenly, so the work takes half as long.
broker: kafka
topics:
  - {name: orders, partitions: 2}
producers:
  - {count: 10}
groups:
  - name: billing
    workers: 2
    handler: {time: 1s}
expect:
  billing.workers.1.runs: 5
  billing.idle_workers: 0
  elapsed_ms: 5000

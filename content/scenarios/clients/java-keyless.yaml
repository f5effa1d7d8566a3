title: The Java producer sends a small burst to one partition
description: Forty small records without a key do not fill a batch, so three of four consumers get nothing.
broker: kafka
topics:
  - {name: orders, partitions: 4}
producers:
  - {count: 40, client: java, size: 100B}
groups:
  - name: billing
    workers: 4
    handler: {time: 250ms}
expect:
  billing.idle_workers: 3

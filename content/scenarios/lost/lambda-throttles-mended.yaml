title: Cap the pollers, not only the function
description: With the mapping's maximum concurrency at what is reserved, nothing is received that cannot run.
broker: sqs
producers:
  - {count: 5}
groups:
  - name: resize
    runner: lambda
    batch: 1
    workers: 2
    reserved_concurrency: 2
    max_deliveries: 3
    dead_letter: true
    handler: {time: 30s}
expect:
  resize.deliveries: 5
  resize.acked: 5

title: Turn on ReportBatchItemFailures
description: The listed message comes back, and is dead-lettered after three receives.
broker: sqs
producers:
  - {count: 1}
groups:
  - name: index
    runner: lambda
    on_failure: ignore
    partial_failures: true
    max_deliveries: 3
    dead_letter: true
    handler: {time: 1s, poison: [1]}
expect:
  index.deliveries: 3
  index.dead_lettered: 1

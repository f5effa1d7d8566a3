title: One bad message fails its batch
description: Message 3 always fails. The four that share its batch are run again each time, and follow it to the dead-letter queue.
broker: sqs
producers:
  - {count: 10}
groups:
  - name: billing
    runner: lambda
    workers: 2
    batch: 5
    partial_failures: false
    ack_timeout: 10s
    max_deliveries: 3
    dead_letter: true
    handler: {time: 1s, poison: [3]}
expect:
  billing.acked: 5
  billing.dead_lettered: 5
  billing.duplicates: 8 # four neighbours, twice more each

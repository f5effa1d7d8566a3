title: A bridge from a log to a queue
description: A bridge turns Kafka records into SQS jobs. One of its workers freezes mid-record, and that job is sent twice.
broker: kafka
topics:
  - {name: orders, partitions: 2}
  - {name: jobs, broker: sqs}
producers:
  - {topic: orders, count: 40, rate: 2/s}
groups:
  - {name: bridge, topic: orders, workers: 2, prefetch: 1, ack_timeout: 5s, handler: {time: 200ms, publish: jobs}}
  - {name: invoices, topic: jobs, workers: 5, handler: {time: 2s}}
events:
  - {at: 4100ms, stall: bridge/1, for: 10s}
expect:
  bridge.acked: 40
  bridge.duplicates: 1
  invoices.acked: 41
  invoices.duplicates: 0 # SQS sees two different messages

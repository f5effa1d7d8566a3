title: A group that nobody reads
description: The old report's workers are gone, but its queue is still bound and collects every message.
broker: rabbitmq
until: 15s
topics:
  - {name: orders}
producers:
  - {count: 50, rate: 5/s}
groups:
  - {name: billing, handler: {time: 100ms}}
  - {name: old-report, workers: 0}
expect:
  billing.acked: 50
  old-report.held: 50

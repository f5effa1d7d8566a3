title: A group that nobody reads
description: On a queue the forgotten group holds a copy of every message. On a log it is one number.
broker: nsq
topics:
  - {name: orders}
producers:
  - {count: 100, rate: 20/s}
groups:
  - {name: billing, workers: 2, handler: {time: 80ms}}
  - {name: old-report, workers: 0}
expect:
  billing.acked: 100
  old-report.held: 100

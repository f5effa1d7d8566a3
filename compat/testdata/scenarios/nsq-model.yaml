title: A copy for every channel
description: Each of three channels gets all 60 messages, including the one that nobody reads.
broker: nsq
topics:
  - {name: orders}
producers:
  - {count: 60, rate: 10/s}
groups:
  - {name: billing, workers: 3, handler: {time: 250ms}}
  - {name: archive, handler: {time: 50ms}}
  - {name: old-report, workers: 0}
expect:
  billing.acked: 60
  archive.acked: 60
  old-report.held: 60

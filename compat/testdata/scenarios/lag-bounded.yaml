title: A full queue
description: Thirty messages arrive at a queue that holds ten, before its worker starts. Twenty have to go somewhere.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {count: 30, rate: 10/s}
groups:
  - {name: billing, workers: 0, prefetch: 1, max_length: 10, overflow: drop-head, handler: {time: 100ms}}
events:
  - {at: 4s, scale: billing, to: 1}
expect:
  billing.acked: 10
  billing.lost: 20
  refused: 0

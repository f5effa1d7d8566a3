title: The rare large message is refused
description: Most orders are 2 KB, but one in ten carries a 2 MB attachment.
broker: sqs
topics:
  - {name: orders}
producers:
  - {name: usual, count: 45, rate: 9/s, size: 2KB}
  - {name: large, count: 5, rate: 1/s, size: 2MB}
groups:
  - {name: billing, handler: {time: 50ms}}
expect:
  refused: 5
  billing.acked: 45

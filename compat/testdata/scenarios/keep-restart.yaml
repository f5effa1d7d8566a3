title: The broker dies with a backlog
description: Twenty messages are waiting when the broker restarts. NSQ held them in memory.
broker: nsq
topics:
  - {name: orders}
producers:
  - {count: 20, rate: 5/s}
  - {count: 10, rate: 5/s, start: 8s}
groups:
  - {name: billing, workers: 0, handler: {time: 100ms}}
events:
  - {at: 5s, restart: broker}
  - {at: 6s, scale: billing, to: 1}
expect:
  billing.lost: 20
  billing.acked: 10

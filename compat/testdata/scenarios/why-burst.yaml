title: A burst waits its turn
description: 100 orders arrive in two seconds. Two workers handle 20 a second, so the queue holds the difference.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {count: 100, rate: 50/s}
groups:
  - {name: billing, workers: 2, prefetch: 1, handler: {time: 100ms}}
expect:
  billing.acked: 100
  billing.latency_ms.max: 3040

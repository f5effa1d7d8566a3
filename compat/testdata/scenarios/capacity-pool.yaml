title: Ten workers share one queue
description: Each worker is 90% busy, yet a message seldom waits long, because it goes to whichever is free first.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {count: 30000, rate: 90/s, arrivals: poisson}
groups:
  - {name: billing, workers: 10, prefetch: 1, handler: {time: {exponential: 100ms}}}
expect:
  billing.acked: 30000
  # M/M/c gives a mean of 167 ms.
  billing.latency_ms.mean: "< 210"

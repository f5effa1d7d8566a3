title: Urgent work starves the rest
description: Urgent messages arrive as fast as the worker handles them, so three routine ones wait until they stop.
broker: rabbitmq
producers:
  - {name: urgent, count: 9, rate: 1/s, priority: 5}
  - {name: routine, count: 3, priority: 0}
groups:
  - {name: reports, workers: 1, prefetch: 1, priorities: 5, handler: {time: 1s}}
expect:
  reports.acked: 12
  reports.latency_ms.p50: 1000
  reports.latency_ms.max: 12000

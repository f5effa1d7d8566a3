title: The same workers on another broker's defaults
description: Each export takes 45 seconds. On RabbitMQ nobody had to think about a timeout or a partition count.
broker: rabbitmq-quorum
until: 10m
producers:
  - {count: 6, rate: 3/m}
groups:
  - {name: exports, workers: 4, prefetch: 1, handler: {time: 45s}}
expect:
  exports.acked: 6
  exports.duplicates: 0
  exports.latency_ms.max: 45000

title: A backlog inside the workers
description: RabbitMQ pushes every message to the one worker, so the autoscaler sees an empty queue.
broker: rabbitmq
topics: [orders]
producers:
  - {rate: 4/s, for: 5m}
groups:
  - name: billing
    prefetch: unlimited
    autoscale: {min: 1, target: 5}
    handler: {time: 1s}
expect:
  # One worker needs 1,200 s for 1,200 messages, and the last is sent at 299.75 s.
  billing.peak_workers: 1
  billing.latency_ms.max: 900.25s

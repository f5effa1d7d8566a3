title: The first Spring AMQP consumer takes the whole backlog
description: A second worker joins after a second, and finds that all twelve messages have been prefetched.
broker: rabbitmq
producers:
  - {count: 12}
groups:
  - name: billing
    client: spring-amqp
    handler: {time: 2s}
events:
  - {at: 1s, scale: billing, to: 2}
expect:
  billing.idle_workers: 1
  billing.latency_ms.max: 24000

title: Spring AMQP gets a killed worker's messages again
description: The fifth message and the five prefetched behind it were not acknowledged, so they come back.
broker: rabbitmq
producers:
  - {count: 10}
groups:
  - name: billing
    client: spring-amqp
    handler: {time: 1s}
events:
  - {at: 4500ms, for: 1s, crash: billing/1}
expect:
  billing.deliveries: 16
  billing.acked: 10
  billing.duplicates: 0

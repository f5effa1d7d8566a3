title: Spring AMQP requeues a failure at once
description: A quorum queue delivers the third message 21 times and then drops it. A classic queue never stops.
broker: rabbitmq-quorum
until: 30s
producers:
  - {count: 10}
groups:
  - name: billing
    client: spring-amqp
    handler: {time: 200ms, poison: [3]}
expect:
  billing.failures: 21
  billing.acked: 9
  billing.lost: 1

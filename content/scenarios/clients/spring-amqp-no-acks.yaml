title: Spring AMQP without acknowledgements loses a killed worker's messages
description: The broker sent all ten at once and forgot them. The worker dies during the fifth.
broker: rabbitmq
producers:
  - {count: 10}
groups:
  - name: billing
    client: spring-amqp
    native: {spring.rabbitmq.listener.simple.acknowledge-mode: NONE}
    handler: {time: 1s}
events:
  - {at: 4500ms, for: 1s, crash: billing/1}
expect:
  billing.acked: 4
  billing.lost: 6

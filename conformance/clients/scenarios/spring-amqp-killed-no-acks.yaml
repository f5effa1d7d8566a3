title: With acknowledge-mode none, a killed worker loses all that it was sent
broker: rabbitmq
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-amqp
    ack: auto
    handler: {time: [50ms, 50ms, 50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2500ms, for: 1s, crash: billing/1}

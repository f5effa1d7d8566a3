title: A killed worker repeats only the message in hand
broker: rabbitmq
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-amqp
    handler: {time: [50ms, 50ms, 50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2500ms, for: 1s, crash: billing/1}

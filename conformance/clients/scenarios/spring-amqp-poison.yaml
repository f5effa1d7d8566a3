title: On a classic queue, a message that always fails is requeued without end
broker: rabbitmq
until: 4s
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-amqp
    handler: {time: 20ms, poison: [3]}

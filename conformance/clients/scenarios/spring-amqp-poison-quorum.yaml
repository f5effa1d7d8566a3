title: On a quorum queue, the delivery limit drops it after 21 deliveries
broker: rabbitmq-quorum
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-amqp
    handler: {time: 20ms, poison: [3]}

title: Without requeueing, a failed message is dead-lettered at once
broker: rabbitmq
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-amqp
    on_failure: reject
    dead_letter: true
    handler: {poison: [3]}

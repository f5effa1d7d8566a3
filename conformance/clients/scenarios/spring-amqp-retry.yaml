title: With a retry interceptor, a failed message is dead-lettered after its last try
broker: rabbitmq
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-amqp
    native: {spring.rabbitmq.listener.simple.retry.enabled: true, spring.rabbitmq.listener.simple.retry.max-retries: 2}
    dead_letter: true
    handler: {poison: [3]}

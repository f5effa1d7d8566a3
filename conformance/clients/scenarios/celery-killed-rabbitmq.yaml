title: On RabbitMQ too, a killed worker loses its task
broker: rabbitmq
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    handler: {time: [50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2s, for: 1s, crash: billing/1}

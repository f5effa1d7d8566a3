title: On RabbitMQ with acks_late, the task of a killed worker runs again
broker: rabbitmq
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    native: {acks_late: true}
    handler: {time: [50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2s, for: 1s, crash: billing/1}

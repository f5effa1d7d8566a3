title: With acks_late, a task that raises still runs once
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    native: {acks_late: true}
    handler: {poison: [3]}

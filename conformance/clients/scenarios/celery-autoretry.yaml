title: With autoretry_for, a task that raises runs four times
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    native: {autoretry_for: [Exception], default_retry_delay: 1}
    handler: {poison: [3]}

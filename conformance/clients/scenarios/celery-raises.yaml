title: A task that raises runs once
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    handler: {poison: [3]}

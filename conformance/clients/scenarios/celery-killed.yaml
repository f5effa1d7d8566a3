title: A killed worker loses its task, and the prefetched ones come back
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    native: {visibility_timeout: 3}
    handler: {time: [50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2s, for: 5s, crash: billing/1}

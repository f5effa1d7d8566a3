title: The tasks that were prefetched behind a long one run twice
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    native: {visibility_timeout: 3}
    handler: {time: [50ms, 50ms, 10s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 5s, scale: billing, to: 2}

title: A task whose countdown outlasts the visibility timeout runs twice
broker: redis-list
producers: [{count: 1, delay: 30s}]
groups:
  - name: billing
    client: celery
    native: {visibility_timeout: 3}
events:
  - {at: 5s, scale: billing, to: 2}

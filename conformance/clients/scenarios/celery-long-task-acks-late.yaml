title: With acks_late, a long task and those behind it run twice
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    native: {visibility_timeout: 3, acks_late: true}
    handler: {time: [50ms, 50ms, 10s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 5s, scale: billing, to: 2}

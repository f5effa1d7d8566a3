title: With acks_late, the task of a killed worker runs again
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    native: {visibility_timeout: 5, acks_late: true}
    handler: {time: [50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2s, for: 7s, crash: billing/1}

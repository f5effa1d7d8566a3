title: The job of a killed worker stalls and runs again
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: bullmq
    native: {lockDuration: 3000, stalledInterval: 1000}
    handler: {time: [50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2s, for: 1s, crash: billing/1}

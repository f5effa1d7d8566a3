title: A job that kills its worker twice is failed as stalled
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: bullmq
    workers: 2
    startup: 1s
    native: {lockDuration: 3000, stalledInterval: 1000}
    handler: {time: 50ms, crash: [3]}

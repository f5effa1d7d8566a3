title: A long job renews its lock and runs once
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: bullmq
    workers: 2
    native: {lockDuration: 3000, stalledInterval: 1000}
    handler: {time: [50ms, 50ms, 8s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}

title: A frozen worker loses its lock, so its job runs twice
broker: redis-list
producers: [{count: 1}]
groups:
  - name: billing
    client: bullmq
    native: {lockDuration: 3000, stalledInterval: 1000}
    handler: {time: 2s}
events:
  - {at: 1s, for: 12s, stall: billing/1}
  - {at: 2s, scale: billing, to: 2}

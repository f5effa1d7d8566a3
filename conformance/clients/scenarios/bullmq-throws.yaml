title: A job that throws runs once and is failed
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: bullmq
    handler: {poison: [3]}

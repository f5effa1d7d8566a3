title: With three attempts, a job that throws twice succeeds and one that always throws is failed
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: bullmq
    native: {attempts: 3}
    handler: {poison: [3], fail_first: {5: 2}}

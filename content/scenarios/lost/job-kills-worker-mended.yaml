title: One job in each worker
description: With a process for each job, only the job at fault fails.
broker: redis-list
producers:
  - {count: 3}
groups:
  - name: billing
    client: bullmq
    workers: 3
    handler: {time: [1s, 5s, 5s], crash: [1]}
expect:
  billing.acked: 2
  billing.dead_lettered: 1

title: BullMQ runs a job twice when it blocks the event loop
description: The first worker cannot renew its lock, so the second runs the job too. A job that only takes long runs once.
broker: redis-list
producers:
  - {count: 1}
groups:
  - name: billing
    client: bullmq
    workers: 2
    native: {lockDuration: 3000, stalledInterval: 1000}
    handler: {time: 5s}
events:
  - {at: 1s, for: 8s, stall: billing/1}
expect:
  billing.runs: 2
  billing.acked: 1
  billing.duplicates: 1

title: A worker dies in the middle of a job
description: One of two workers dies while it runs a job, and does not come back.
broker: rabbitmq-quorum
until: 1m
producers:
  - {count: 12, rate: 1/s}
groups:
  - {name: jobs, workers: 2, prefetch: 1, handler: {time: 1500ms}}
events:
  - {at: 2500ms, crash: jobs/1}
expect:
  jobs.acked: 12
  jobs.deliveries: 13

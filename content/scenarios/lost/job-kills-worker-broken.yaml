# After https://github.com/sidekiq/sidekiq/issues/4594
title: A job kills each worker that takes it
description: Three jobs run at once, and the first kills the worker. Its neighbours are cut short with it each time, and fail with it.
broker: redis-list
producers:
  - {count: 3}
groups:
  - name: billing
    client: bullmq
    concurrency: 3
    handler: {time: [1s, 5s, 5s], crash: [1]}
expect:
  billing.runs: 6
  billing.acked: 0
  billing.dead_lettered: 3
  findings.healthy-dead-lettered: 1

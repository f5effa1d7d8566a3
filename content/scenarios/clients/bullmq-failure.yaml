title: BullMQ runs a failing job once
description: The third job throws, and goes straight to the failed set.
broker: redis-list
producers:
  - {count: 10}
groups:
  - name: billing
    client: bullmq
    handler: {time: 500ms, fail_first: {3: 1}}
expect:
  billing.runs: 10
  billing.dead_lettered: 1

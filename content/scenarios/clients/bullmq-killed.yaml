title: BullMQ runs a killed worker's job again
description: The fifth job's lock runs out, and the next check for stalled jobs puts it back.
broker: redis-list
producers:
  - {count: 10}
groups:
  - name: billing
    client: bullmq
    native: {lockDuration: 3000, stalledInterval: 1000}
    handler: {time: 1s}
events:
  - {at: 4500ms, for: 1s, crash: billing/1}
expect:
  billing.runs: 11
  billing.acked: 10
  billing.lost: 0

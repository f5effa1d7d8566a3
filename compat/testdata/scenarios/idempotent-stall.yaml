title: A pause repeats the work, even on a FIFO queue
description: Worker 1 freezes with message 1 in hand. The timeout passes, worker 2 does the job, and worker 1 wakes and finishes it too.
broker: sqs-fifo
producers:
  - {count: 4, keys: {count: 4}}
groups:
  - name: billing
    workers: 2
    prefetch: 1
    ack_timeout: 5s
    handler: {time: 2s, idempotent: false}
events:
  - {at: 1s, stall: billing/1, for: 8s}
expect:
  billing.acked: 4
  billing.duplicates: 1
  billing.repeated_effects: 1

title: Commit after the work
description: The interrupted record is read again, and both succeed.
broker: kafka
producers:
  - {count: 2}
groups:
  - name: billing
    ack: manual
    handler: {time: 10s}
events:
  - {at: 7s, crash: billing/1, for: 1s}
expect:
  billing.runs: 3
  billing.acked: 2
  billing.lost: 0

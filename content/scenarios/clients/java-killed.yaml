title: The Java consumer repeats the batch of a killed worker
description: The worker dies during the fifth record, and nothing of its batch has been committed.
broker: kafka
producers:
  - {count: 10}
groups:
  - name: billing
    client: java
    native: {session.timeout.ms: 6000}
    handler: {time: 1s}
events:
  - {at: 4500ms, for: 1s, crash: billing/1}
expect:
  billing.acked: 10
  billing.duplicates: 4
  billing.lost: 0

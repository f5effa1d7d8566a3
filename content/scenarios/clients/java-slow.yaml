title: The Java consumer repeats a slow batch for ever
description: Ten records of 600 ms outlast a poll interval of 3 s, so the first batch is never committed.
broker: kafka
until: 23900ms
producers:
  - {count: 30}
groups:
  - name: billing
    client: java
    prefetch: 10
    ack_timeout: 3s
    handler: {time: 600ms}
expect:
  billing.acked: 0
  billing.runs: 40
  billing.duplicates: 29

title: Fetch no more than can run
description: Nothing waits in the client, so every lease is renewed.
broker: google-pubsub
producers:
  - {count: 2}
groups:
  - name: train
    prefetch: 1
    ack_timeout: 30s
    extend: true
    handler: {time: 40s}
expect:
  train.runs: 2
  train.duplicates: 0
  elapsed_ms: 80000

# After https://github.com/googleapis/google-cloud-python/issues/9252
title: A buffered Pub/Sub message loses its lease
description: The client renews only the message that is running. The one behind it passes its deadline in the buffer, and comes again.
broker: google-pubsub
producers:
  - {count: 2}
groups:
  - name: train
    prefetch: 10
    ack_timeout: 30s
    extend: true
    handler: {time: 40s}
expect:
  train.runs: 3
  train.duplicates: 1
  elapsed_ms: 120000
  findings.timeout-in-buffer: 1

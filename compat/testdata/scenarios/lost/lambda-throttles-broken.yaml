# After https://stackoverflow.com/questions/53939015/serverless-sqs-consumer-skips-messages
title: Throttled messages reach the dead-letter queue
description: Five pollers receive, and the function may run only once at a time. A throttled receive counts like a failed one.
broker: sqs
producers:
  - {count: 5}
groups:
  - name: resize
    runner: lambda
    batch: 1
    reserved_concurrency: 1
    max_deliveries: 3
    dead_letter: true
    handler: {time: 1s}
expect:
  resize.deliveries: 12
  resize.acked: 3
  resize.dead_lettered: 2
  resize.failures: 0
  findings.healthy-dead-lettered: 1

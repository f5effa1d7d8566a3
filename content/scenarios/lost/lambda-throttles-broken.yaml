# After https://stackoverflow.com/questions/53939015/serverless-sqs-consumer-skips-messages
title: Throttled messages reach the dead-letter queue
description: Five pollers receive, and the function may run only once at a time. A batch that is still throttled when its visibility timeout ends has used up a receive.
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
    handler: {time: 30s}
expect:
  resize.deliveries: 12
  resize.acked: 3
  resize.dead_lettered: 2
  resize.failures: 0
  findings.healthy-dead-lettered: 1

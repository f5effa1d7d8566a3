title: Lambda's limits on a timeout and on a FIFO batch
description: The service refuses a timeout of an hour, and a batch of 11 from a FIFO queue.
broker: sqs-fifo
producers: [{count: 1}]
groups: [{name: billing, runner: lambda, batch: 11, function_timeout: 1h, ack_timeout: 6h}]
expect: {findings.setting-out-of-range: 1, findings.setting-refused: 1}

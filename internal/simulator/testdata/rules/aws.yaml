title: SQS waits out the visibility timeout, and moves a message at the receive after its limit
broker: sqs
producers: [{count: 1}]
groups: [{name: g, native: {VisibilityTimeout: "10", RedrivePolicy: '{"maxReceiveCount": 3, "deadLetterTargetArn": "dlq"}'}, handler: {poison: [1]}}]
expect: {g.deliveries: 3, g.dead_lettered: 1, elapsed_ms: 30000}
---
title: A retry delay doubles; 1 + 2 + 4 s
broker: sqs
producers: [{count: 1}]
groups: [{name: g, retry: {delay: 1s, multiplier: 2}, handler: {fail_first: {1: 3}}}]
expect: {elapsed_ms: 7000}
---
title: With a stale delete refused, a slow handler never finishes; it starts every 5 s
broker: sqs
until: 29s
producers: [{count: 1}]
groups: [{name: g, workers: 2, ack_timeout: 5s, late_ack: refused, handler: {time: 7s}}]
expect: {g.runs: 6, g.acked: 0}
---
title: Without dead letters a poison message lasts for the retention of 4 days
broker: sqs
producers: [{count: 1}]
groups: [{name: g, handler: {poison: [1]}}]
expect: {g.deliveries: 11520, g.lost_by.retention: 1, elapsed_ms: 345600000}
---
title: A delay hides a message, and a redrive brings back the dead letters
broker: sqs
producers: [{count: 1, delay: 10s}]
groups: [{name: g, max_deliveries: 1, dead_letter: true, handler: {fail_first: {1: 1}}}]
events: [{at: 60s, redrive: g}]
expect: {g.acked: 1, g.dead_lettered: 0, g.latency_ms.max: 60000}
---
title: A FIFO queue runs as many at once as it has message groups
broker: sqs-fifo
producers: [{count: 8, keys: [a, b]}]
groups: [{name: g, workers: 4, handler: {time: 1s}}]
expect: {elapsed_ms: 4000, g.out_of_order: 0}
---
title: A FIFO queue drops a repeated id for 5 minutes
broker: sqs-fifo
producers: [{count: 3, rate: 1/3m, dedup_id: x}]
groups: [{name: g}]
expect: {deduplicated: 1, g.acked: 2}
---
title: An SNS policy looks at attributes unless its scope is the body
broker: sns
producers: [{count: 2, headers: {tier: gold}, body: {total: 5}}]
groups:
  - {name: attributes, native: {filter: {tier: [gold]}}}
  - {name: wrong, native: {FilterPolicy: {total: [5]}}}
  - {name: body, native: {FilterPolicy: {total: [5]}, FilterPolicyScope: MessageBody}}
expect: {attributes.copies: 2, wrong.copies: 0, body.copies: 2}
---
title: A rule takes the events that its pattern matches
broker: eventbridge
producers: [{count: 2, body: {detail: {total: 500}}}, {count: 3, body: {detail: {total: 5}}}]
groups: [{name: g, native: {filter: {detail: {total: [{numeric: [">", 100]}]}}}}]
expect: {g.copies: 2, unrouted: 3}
---
title: One failure brings back a whole Lambda batch
broker: sqs
producers: [{count: 10}]
groups: [{name: g, runner: lambda, handler: {time: 1s, fail_first: {3: 1}}}]
expect: {g.deliveries: 20, g.duplicates: 9, findings.batch-retried-whole: 1}
---
title: With partial failures only the failed message comes back
broker: sqs
producers: [{count: 10}]
groups: [{name: g, runner: lambda, native: {FunctionResponseTypes: [ReportBatchItemFailures]}, handler: {time: 1s, fail_first: {3: 1}}}]
expect: {g.deliveries: 11, g.duplicates: 0}
---
title: Lambda starts with 5 invocations and adds 300 a minute
broker: sqs
until: 60s
producers: [{count: 1000}]
groups: [{name: g, runner: lambda, batch: 1, ack_timeout: 1h, handler: {time: 10m}}]
expect: {g.runs: 305}
---
title: An asynchronous invocation is retried after one minute and two more
broker: sns
producers: [{count: 1}]
groups: [{name: g, runner: lambda, invoke: async, handler: {poison: [1]}}]
expect: {g.runs: 3, g.lost: 1, elapsed_ms: 180000}
---
title: A function timeout fails the batch
broker: sqs
producers: [{count: 4}]
groups: [{name: g, runner: lambda, function_timeout: 2500ms, max_deliveries: 1, dead_letter: true, handler: {time: 1s}}]
expect: {g.runs: 3, g.dead_lettered: 4, findings.function-timeout: 1}
---
title: 1.000 is one message, with a warning
broker: sqs
producers:
  - count: 1.000
groups: [{name: g}]
expect: {published: 1, findings.ambiguous-value: 1}
---
title: A message's delay of 0 overrides the queue's
broker: sqs
producers: [{count: 1, delay: 0s}]
groups: [{name: work, native: {DelaySeconds: 60}}]
expect: {work.latency_ms.max: 0}
---
title: A standard queue's dead letter is 7 days old on arrival, past the 4 days of its new queue
broker: sqs
until: 12d
topics: [{name: main}, {name: dlq}]
producers: [{topic: main, count: 1}]
groups:
  - {name: g, topic: main, ack_timeout: 12h, max_deliveries: 14, dead_letter: dlq, native: {MessageRetentionPeriod: 1209600}, handler: {poison: [1]}}
  - {name: ops, topic: dlq, workers: 0, native: {MessageRetentionPeriod: 345600}}
events: [{at: 8d, scale: ops, to: 1}]
expect: {ops.acked: 0, ops.lost_by.retention: 1, findings.dead-letters-expired: 1}
---
title: A FIFO queue's dead letter starts its 4 days again
broker: sqs-fifo
until: 12d
topics: [{name: main}, {name: dlq}]
producers: [{topic: main, count: 1}]
groups:
  - {name: g, topic: main, ack_timeout: 12h, max_deliveries: 14, dead_letter: dlq, native: {MessageRetentionPeriod: 1209600}, handler: {poison: [1]}}
  - {name: ops, topic: dlq, workers: 0, native: {MessageRetentionPeriod: 345600}}
events: [{at: 8d, scale: ops, to: 1}]
expect: {ops.acked: 1}
---
title: A redrive after 20 days finds the dead letter gone
broker: sqs
producers: [{count: 1}]
groups:
  - {name: g, max_deliveries: 2, dead_letter: true, handler: {fail_first: {1: 2}}}
events: [{at: 20d, redrive: g}]
expect: {g.acked: 0, findings.dead-letters-expired: 1}
---
title: A redrive after 3 days is in time
broker: sqs
producers: [{count: 1}]
groups:
  - {name: g, max_deliveries: 2, dead_letter: true, handler: {fail_first: {1: 2}}}
events: [{at: 3d, redrive: g}]
expect: {g.acked: 1}
---
title: Two events start within 60 s, and the other three are dead-lettered
broker: sns
producers: [{count: 5}]
groups:
  - name: fn
    runner: lambda
    invoke: async
    reserved_concurrency: 1
    dead_letter: true
    native: {MaximumEventAgeInSeconds: 60}
    handler: {time: 50s}
expect: {fn.acked: 2, fn.dead_lettered: 3, fn.lost: 0}
---
title: Reserved concurrency 0 dead-letters asynchronous events at once
broker: sns
until: 1h
producers: [{count: 3}]
groups:
  - {name: fn, runner: lambda, invoke: async, reserved_concurrency: 0, dead_letter: true}
expect: {fn.dead_lettered: 3, elapsed_ms: 0, findings.function-disabled: 1}
---
title: A throttled batch is tried again within its visibility timeout
broker: sqs
producers: [{count: 5}]
groups:
  - {name: fn, runner: lambda, batch: 1, reserved_concurrency: 1, ack_timeout: 60s, max_deliveries: 3, dead_letter: true, function_timeout: 10s, handler: {time: 1s}}
expect: {fn.acked: 5, fn.deliveries: 5, fn.dead_lettered: 0}
---
title: A subscription's RedrivePolicy is reported, as it catches nothing in a run
broker: sns
producers: [{count: 1}]
groups: [{name: g, native: {RedrivePolicy: {deadLetterTargetArn: "arn:aws:sqs:us-east-1:1:dlq"}}}]
expect: {findings.not-modelled: 1}
---
title: Lambda refuses a batch above 10 from a FIFO queue, which refuses a delay on one message
broker: sqs-fifo
producers: [{count: 1, delay: 5s}]
groups: [{name: g, runner: lambda, batch: 11}]
expect: {findings.setting-refused: 2}

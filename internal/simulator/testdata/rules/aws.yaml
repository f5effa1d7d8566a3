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

title: On a FIFO queue, a function stops at the first failure
description: The second of four messages fails once. The two behind it are reported as failed too, so the order holds.
broker: sqs-fifo
producers: [{count: 4, keys: [account-1]}]
groups: [{name: billing, runner: lambda, partial_failures: true, handler: {time: 100ms, fail_first: {2: 1}}}]
expect: {billing.deliveries: 7, billing.runs: 5, billing.out_of_order: 0}

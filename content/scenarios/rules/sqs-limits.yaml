title: SQS's limits on retention, delay and batches
description: The service refuses 15 days, 20 minutes and 11 messages.
broker: sqs
topics: [{name: orders, retention: 15d}]
producers: [{count: 1, delay: 20m}]
groups: [{name: billing, prefetch: 11}]
expect: {findings.setting-out-of-range: 3}

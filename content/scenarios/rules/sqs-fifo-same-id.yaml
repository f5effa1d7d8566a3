title: A second job with the same deduplication id is dropped
description: Content-based deduplication gives equal bodies one id. Both sends succeed, and one job runs.
broker: sqs-fifo
producers: [{count: 2, rate: 1/m, dedup_id: same-body}]
groups: [{name: billing}]
expect: {confirmed: 2, deduplicated: 1, billing.runs: 1}

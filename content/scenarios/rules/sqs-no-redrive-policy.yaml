title: Without a redrive policy, a failing message lasts until its retention ends
description: It comes back every hour for four days, and is then deleted.
broker: sqs
topics: [{name: orders, retention: 4d}]
producers: [{count: 1}]
groups: [{name: billing, ack_timeout: 1h, handler: {poison: [1]}}]
expect: {billing.failures: 96, billing.lost_by.retention: 1}

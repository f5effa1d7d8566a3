title: A dead-letter queue leaves a gap in a message group
description: The second of four messages is set aside, and the third and fourth run without it.
broker: sqs-fifo
producers: [{count: 4, keys: [account-1]}]
groups: [{name: billing, max_deliveries: 2, dead_letter: true, handler: {poison: [2]}}]
expect: {billing.dead_lettered: 1, billing.acked: 3}

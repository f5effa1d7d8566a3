title: A redriven message starts its retention again
description: It is redriven on the third day, and a worker comes on the fifth. It is still there, though the queue keeps messages for four days.
broker: sqs
producers: [{count: 1}]
groups: [{name: billing, max_deliveries: 1, dead_letter: true, handler: {fail_first: {1: 1}}}]
events:
  - {at: 1d, for: 4d, scale: billing, to: 0}
  - {at: 3d, redrive: billing}
expect: {billing.acked: 1, billing.lost: 0}

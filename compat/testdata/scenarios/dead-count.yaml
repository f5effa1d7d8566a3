title: What the limit counts
description: One message that always fails, with the broker's own default limit.
broker: sqs
producers:
  - {count: 1}
groups:
  - {name: billing, dead_letter: true, handler: {time: 1s, poison: [1]}}
expect:
  billing.runs: 10 # the default maxReceiveCount
  billing.dead_lettered: 1

title: Arrivals outrun the workers
description: Ten messages arrive each second and two workers finish eight. The backlog grows by two a second.
broker: sqs
until: 1m
topics:
  - {name: orders}
producers:
  - {count: 600, rate: 10/s}
groups:
  - {name: billing, workers: 2, handler: {time: 250ms}}
expect:
  billing.held: ">= 120"
  billing.lost: 0

title: A Redis list forgets what it hands out
description: The second worker dies with an element in hand, and Redis has no record of it.
broker: redis-list
producers:
  - {count: 10, rate: 2/s}
groups:
  - name: billing
    workers: 2
    handler: {time: 1s}
events:
  - {at: 2s, for: 1s, crash: billing/2}
expect:
  billing.acked: 9
  billing.lost: 1

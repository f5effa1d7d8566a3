title: A bad message, a slow one and a crash
description: Message 2 always fails, message 3 outlasts the timeout, and worker 2 dies while it holds message 5.
broker: sqs
until: 3m
producers:
  - {count: 6, rate: 1/s}
groups:
  - name: billing
    workers: 4
    prefetch: 1
    ack_timeout: 5s
    max_deliveries: 3
    dead_letter: true
    retry: {delay: 1s, multiplier: 2, max_delay: 10s}
    handler: {time: [2s, 2s, 7s, 2s, 2s, 2s], poison: [2]}
events:
  - {at: 5s, crash: billing/2, for: 6s}
expect:
  billing.acked: 5
  billing.dead_lettered: 1
  billing.duplicates: "> 0"

# A scenario test. `brokerlab test tests` fails if a line of expect stops being true.
# Describe one of your own services here, and the failure that it has to survive.
title: Billing survives a crashed worker
broker: sqs
producers:
  - {count: 100, rate: 5/s}
groups:
  - name: billing
    workers: 3
    ack_timeout: 30s
    max_deliveries: 5
    dead_letter: true
    handler: {time: 400ms, idempotent: true}
events:
  - {at: 5100ms, for: 10s, crash: billing/1}

expect:
  billing.acked: 100
  billing.lost: 0
  billing.repeated_effects: 0

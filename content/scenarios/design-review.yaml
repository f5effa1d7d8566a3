title: Orders in a sale
description: A tenfold peak, with a slow and flaky payment service for one minute of it.
broker: kafka
until: 1h
topics:
  - {name: orders, partitions: 16}
  - {name: paid, partitions: 4}
producers:
  - topic: orders
    rate: {0s: 1/s, 20m: 1/s, 22m: 10/s, 27m: 10/s, 29m: 1/s}
    ramp: true
    arrivals: poisson
    for: 55m
groups:
  - name: payments
    topic: orders
    autoscale: {min: 12, max: 16}
    startup: 30s
    handler: {time: {p50: 300ms, p99: 1.5s}, fail_rate: 0.01, publish: paid}
    retry: {tiers: [5s, 30s, 2m]}
    max_deliveries: 4
    dead_letter: true
  - name: shipping
    topic: paid
    workers: 4
    handler: {time: {exponential: 100ms}}
events:
  - {at: 24m, for: 1m, degrade: payments, fail_rate: 0.33, time: 800ms}
expect:
  drained: true
  payments.lost: 0
  payments.dead_lettered: "<= 5"
  shipping.end_to_end_ms.p95: "< 15s"

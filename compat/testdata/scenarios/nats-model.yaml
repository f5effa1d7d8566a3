title: Only those listening hear
description: A queue group shares the messages. A lone subscriber is away for five seconds and misses ten.
broker: nats
topics:
  - {name: prices}
producers:
  - {count: 40, rate: 2/s, subject: prices.eu.gold}
groups:
  - {name: pricing, filter: prices.*.*, workers: 3, handler: {time: 200ms}}
  - {name: dashboard, filter: prices.eu.*, handler: {time: 100ms}}
events:
  - {at: 5250ms, crash: dashboard, for: 5s}
expect:
  pricing.acked: 40
  dashboard.acked: 30

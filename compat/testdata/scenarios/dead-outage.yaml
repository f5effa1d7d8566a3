title: A short outage fills the dead-letter queue
description: The database is down for five seconds. With no wait between tries, each message spends all five in 50 ms.
broker: google-pubsub
topics:
  - {name: orders}
producers:
  - {count: 100, rate: 5/s}
groups:
  - {name: billing, workers: 2, max_deliveries: 5, dead_letter: true, handler: {time: 10ms}}
events:
  - {at: 4900ms, outage: billing, for: 5s}
expect:
  billing.dead_lettered: 25 # five a second for five seconds
  billing.acked: 75

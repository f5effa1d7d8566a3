title: A short outage uses up every try
description: The database is away for five seconds. Five tries, a tenth of a second apart, are over long before that.
broker: jetstream
topics:
  - {name: orders}
producers:
  - {count: 3}
groups:
  - name: billing
    workers: 3
    prefetch: 1
    max_deliveries: 5
    retry: {delay: 100ms, multiplier: 1}
    handler: {time: 200ms}
events:
  - {at: 0s, outage: billing, for: 5s}
expect:
  billing.acked: 0
  billing.failures: 15

title: Retries that arrive together
description: Sixty messages hit a service that takes ten calls a second. Without jitter, those that fail come back at the same instant.
broker: jetstream
topics:
  - {name: orders}
producers:
  - {count: 60}
groups:
  - name: billing
    workers: 4
    concurrency: 15
    prefetch: 15
    max_in_flight: 60
    retry: {delay: 2s, multiplier: 2, max_delay: 1m, jitter: none}
    handler: {time: 100ms, capacity: 10/s}
expect:
  billing.acked: 60
  billing.failures: 150

title: Failing messages take every slot
description: Three messages always fail, and the consumer may have three unacknowledged. The five good ones are never delivered.
broker: jetstream
until: 1m
topics:
  - {name: orders}
producers:
  - {count: 8}
groups:
  - name: billing
    workers: 2
    prefetch: 1
    max_in_flight: 3
    retry: {delay: 10s, multiplier: 1}
    handler: {time: 1s, poison: [1, 2, 3]}
expect:
  billing.acked: 0
  billing.held: 8

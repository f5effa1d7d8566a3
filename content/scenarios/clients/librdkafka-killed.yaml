title: librdkafka loses the record in hand
description: The automatic commit at 5 s covers the second record, whose handler is still at work when the worker dies.
broker: kafka
producers:
  - {count: 3}
groups:
  - name: billing
    client: librdkafka
    native: {session.timeout.ms: 6000}
    handler: {time: 4s}
events:
  - {at: 6s, for: 1s, crash: billing/1}
expect:
  billing.acked: 2
  billing.lost: 1

title: A worker dies without a word
description: Its partitions have no reader until the session times out, though the other workers are free.
broker: kafka
topics:
  - {name: orders, partitions: 3}
producers:
  - {count: 60, rate: 1/s, keys: {count: 12}}
groups:
  - {name: billing, workers: 3, handler: {time: 200ms}, native: {session.timeout.ms: 45000}}
events:
  - {at: 5500ms, crash: billing/1}
expect:
  billing.acked: 60
  billing.latency_ms.max: "> 35000"

title: One busy key
description: One tenant sends 60 of the 90 messages. Its partition's worker falls behind, however many others there are.
broker: kafka
topics:
  - {name: events, partitions: 4}
producers:
  - {count: 60, rate: 10/s, keys: [big-tenant]}
  - {count: 30, rate: 5/s, keys: {count: 30}}
groups:
  - {name: indexer, workers: 4, handler: {time: 200ms}}
expect:
  indexer.acked: 90
  elapsed_ms: ">= 12000"

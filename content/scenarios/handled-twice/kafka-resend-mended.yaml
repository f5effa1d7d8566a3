title: The producer is idempotent
description: The broker knows the record by its sequence number, and stores it once.
broker: kafka
producers:
  - {name: shop, count: 5, rate: 1/min, client: librdkafka, idempotent: true}
groups:
  - {name: billing}
events:
  - {at: 119s, for: 2s, drop_confirms: shop}
expect:
  stored_twice: 0
  billing.acked: 5

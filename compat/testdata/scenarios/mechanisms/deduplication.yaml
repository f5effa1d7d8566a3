title: A repeated id is dropped
broker: jetstream
producers:
  - {count: 5, dedup_id: [order-1, order-2]}
groups:
  - {name: billing}

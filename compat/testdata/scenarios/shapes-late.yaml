title: A group that arrives late
description: Search is created after half of the messages were sent, and asks for the earliest. Only a log still has them.
broker: kafka
topics:
  - {name: orders}
producers:
  - {count: 20, rate: 2/s}
groups:
  - {name: billing, handler: {time: 200ms}}
  - {name: search, join_at: 4750ms, start_from: earliest, handler: {time: 200ms}}
expect:
  billing.acked: 20
  search.acked: 20

title: The database is down for four seconds
description: A worker bills one customer's orders, one every half second, and every attempt fails while its database is down. Each broker has its default settings.
broker: kafka
producers:
  - {count: 20, rate: 2/s, keys: [alice]}
groups:
  - {name: billing, handler: {time: 20ms}}
events:
  - {at: 2s, for: 4s, outage: billing}
expect:
  billing.acked: 20
  billing.out_of_order: 0

title: Reading history again
description: After twenty records the group is moved back to the eleventh, and handles ten a second time.
broker: kafka
topics:
  - {name: orders}
producers:
  - {count: 20, rate: 5/s}
groups:
  - {name: search, handler: {time: 150ms, idempotent: false}}
events:
  - {at: 5s, rewind: search, to: 11}
expect:
  search.duplicates: 10

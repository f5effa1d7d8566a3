title: A worker that joins takes half of the partitions
broker: kafka
topics:
  - {name: orders, partitions: 4}
producers:
  - {count: 8}
  - {count: 8, start: 3s}
groups:
  - {name: billing, handler: {time: 10ms}}
events:
  - {at: 800ms, scale: billing, to: 2}

title: A day at 2,000 messages a second
broker: kafka
topics: [{name: orders, partitions: 12}]
producers:
  - {count: 172800000, rate: 2000/s}
groups:
  - {name: work, workers: 12, handler: {time: 1ms}}

title: An hour's outage at 2,000 messages a second
broker: kafka
topics: [{name: orders, partitions: 12}]
producers:
  - {count: 14400000, rate: 2000/s}
groups:
  - {name: work, workers: 12, handler: {time: 1ms}}
events:
  - {at: 1m, crash: work, for: 1h}

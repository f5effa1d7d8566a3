title: A rewind reads the last three messages again, for one group only
broker: kafka
topics: [{name: orders}]
producers:
  - {count: 5}
groups:
  - {name: billing, handler: {time: 20ms}}
  - {name: audit, handler: {time: 20ms}}
events:
  - {at: 2s, rewind: billing, to: 3}

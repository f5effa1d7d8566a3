title: Five workers on three partitions
broker: kafka
topics:
  - {name: orders, partitions: 3}
producers:
  - {count: 18, keys: [alice, bob, carol, dave, erin, frank, grace, heidi, ivan]}
groups:
  - {name: billing, workers: 5, handler: {time: 30ms}}

title: Keys hash to partitions unevenly
broker: kafka
topics:
  - {name: orders, partitions: 6}
producers:
  - {count: 10, keys: [acme]}
  - {count: 7, keys: [alice, bob, carol, dave, erin, frank, grace]}
groups:
  - {name: billing, workers: 6, handler: {time: 30ms}}

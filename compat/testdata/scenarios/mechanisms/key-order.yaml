title: Several workers keep the order within each key
broker: sqs-fifo
producers:
  - {count: 9, keys: [alice, bob, carol]}
groups:
  - {name: billing, workers: 3, handler: {time: [300ms, 20ms]}}

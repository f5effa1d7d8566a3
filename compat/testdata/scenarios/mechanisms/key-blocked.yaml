title: A failing message holds up the rest of its key
broker: sqs-fifo
producers:
  - {count: 6, keys: [alice, bob]}
groups:
  - {name: billing, workers: 2, retry: {delay: 1s}, handler: {time: 20ms, fail_first: {1: 2}}}

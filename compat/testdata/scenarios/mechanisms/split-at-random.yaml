title: A queue group picks a member at random
broker: nats
producers:
  - {count: 300}
groups:
  - {name: billing, workers: 3}

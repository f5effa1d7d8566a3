title: What a group sees of the time before it was created
broker: kafka
producers:
  - {count: 3}
  - {count: 2, start: 3s}
groups:
  - {name: billing}
  - {name: latecomer, join_at: 700ms}

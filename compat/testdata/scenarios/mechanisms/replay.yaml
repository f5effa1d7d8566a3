title: A new group reads from the start
broker: kafka
producers:
  - {count: 4}
groups:
  - {name: billing}
  - {name: rebuild, join_at: 700ms, start_from: earliest}

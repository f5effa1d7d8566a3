title: A topic keeps its backlog for the first channel only
broker: nsq
producers:
  - {count: 4}
groups:
  - {name: first, join_at: 500ms}
  - {name: second, join_at: 1500ms}

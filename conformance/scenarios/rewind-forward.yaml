title: A group is moved to the end, and skips its backlog
broker: kafka
producers:
  - {count: 3}
  - {count: 2, start: 1s}
groups:
  - {name: billing, workers: 0, handler: {time: 20ms}}
events:
  - {at: 500ms, rewind: billing, to: latest}
  - {at: 1500ms, scale: billing, to: 1}

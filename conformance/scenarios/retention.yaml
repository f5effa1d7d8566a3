title: Messages pass their retention before anything reads them
broker: kafka
topics: [{name: orders, retention: 2s}]
producers:
  - {count: 3}
  - {count: 2, start: 4500ms}
groups:
  - {name: billing, workers: 0, start_from: earliest, handler: {time: 20ms}}
events:
  - {at: 5s, scale: billing, to: 1}

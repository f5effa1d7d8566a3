title: A group whose offset has been deleted resets to the end, and skips what is still there
broker: kafka
topics: [{name: orders, retention: 2s}]
producers:
  - {count: 3}
  - {count: 2, start: 4500ms}
  - {count: 1, start: 7s}
groups:
  - {name: billing, workers: 0, handler: {time: 20ms}}
events:
  - {at: 5s, scale: billing, to: 1}

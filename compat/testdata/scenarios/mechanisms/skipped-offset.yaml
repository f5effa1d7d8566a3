title: A later commit covers a record that failed
broker: kafka
producers:
  - {count: 4}
groups:
  - {name: billing, on_failure: ignore, handler: {time: 20ms, poison: [2]}}

title: Each try has a timeout of its own
broker: jetstream
producers:
  - {count: 1}
groups:
  - {name: billing, on_failure: ignore, max_deliveries: 5, native: {BackOff: [500ms, 2500ms]}, handler: {fail_first: {1: 2}}}

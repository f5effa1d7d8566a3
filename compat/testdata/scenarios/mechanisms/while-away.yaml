title: Messages are published while the only worker is down
broker: nats
producers:
  - {count: 2}
  - {count: 3, start: 1400ms}
  - {count: 2, start: 2800ms}
groups:
  - {name: billing, handler: {time: 20ms}}
events:
  - {at: 700ms, crash: billing/1, for: 1400ms}

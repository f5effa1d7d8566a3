title: Nothing brings a failed message back
broker: nats
producers:
  - {count: 4}
groups:
  - {name: billing, handler: {time: 20ms, fail_first: {2: 1}}}

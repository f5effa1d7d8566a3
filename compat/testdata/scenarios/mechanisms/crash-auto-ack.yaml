title: With automatic acks a crash loses all that the worker held
broker: rabbitmq
producers:
  - {count: 4}
groups:
  - {name: billing, ack: auto, handler: {time: [20ms, 1500ms, 20ms, 20ms]}}
events:
  - {at: 800ms, crash: billing/1, for: 500ms}

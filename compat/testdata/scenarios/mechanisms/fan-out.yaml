title: Every group gets every message
broker: rabbitmq
producers:
  - {count: 6}
groups:
  - {name: billing, handler: {time: 20ms}}
  - {name: shipping, handler: {time: 50ms}}
  - {name: audit}

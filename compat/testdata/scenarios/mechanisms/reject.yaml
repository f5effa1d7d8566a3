title: A rejected message is dead-lettered, or else gone
broker: rabbitmq
producers:
  - {count: 4}
groups:
  - {name: billing, on_failure: reject, dead_letter: true, handler: {time: 20ms, poison: [2]}}
  - {name: shipping, on_failure: reject, handler: {time: 20ms, poison: [3]}}

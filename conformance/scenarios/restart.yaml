title: The broker is killed and started again, with one group up to date and one behind
broker: rabbitmq
producers:
  - {count: 3}
  - {count: 2, start: 2500ms}
groups:
  - {name: billing, handler: {time: 20ms}}
  - {name: audit, workers: 0, handler: {time: 20ms}}
events:
  - {at: 2s, restart: broker}
  - {at: 3s, scale: audit, to: 1}

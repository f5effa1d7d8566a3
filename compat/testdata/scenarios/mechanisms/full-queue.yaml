title: A full queue drops its oldest message
broker: rabbitmq
producers:
  - {count: 6}
groups:
  - {name: billing, workers: 0, max_length: 4, dead_letter: true}
events:
  - {at: 700ms, scale: billing, to: 1}

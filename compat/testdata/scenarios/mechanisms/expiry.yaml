title: A message expires before a worker comes
broker: rabbitmq
producers:
  - {count: 2, ttl: 500ms}
  - {count: 2}
groups:
  - {name: billing, workers: 0, dead_letter: true}
events:
  - {at: 1500ms, scale: billing, to: 1}

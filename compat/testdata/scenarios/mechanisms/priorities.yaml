title: Urgent messages go first
broker: rabbitmq
producers:
  - {count: 3, priority: 1}
  - {count: 5, priority: 9}
groups:
  - {name: billing, workers: 0, prefetch: 1, priorities: 10, handler: {time: 20ms}}
events:
  - {at: 700ms, scale: billing, to: 1}

title: Urgent messages keep coming while a routine one waits
broker: rabbitmq
producers:
  - {count: 2, priority: 5}
  - {count: 1, priority: 0}
  - {count: 5, priority: 5, start: 100ms, rate: 2/s}
groups:
  - {name: billing, prefetch: 1, priorities: 5, handler: {time: 500ms}}

title: A rejected message waits out a TTL in a second queue, which dead-letters it back
broker: rabbitmq
until: 3500ms
topics: [{name: orders}, {name: waiting}]
producers:
  - {topic: orders, count: 2}
groups:
  - {name: billing, topic: orders, on_failure: reject, dead_letter: waiting, handler: {time: 20ms, poison: [1]}}
  - {name: wait, topic: waiting, workers: 0, ttl: 1300ms, dead_letter: orders}

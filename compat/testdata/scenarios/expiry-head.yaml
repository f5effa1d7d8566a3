title: A long delay holds up a short one
description: Two messages wait in one queue to be dead-lettered to the workers. The second expires after 5 s, but cannot leave before the first.
broker: rabbitmq
topics:
  - {name: later}
  - {name: due}
producers:
  - {name: first, topic: later, count: 1, ttl: 60s}
  - {name: second, topic: later, count: 1, ttl: 5s}
groups:
  - {name: wait, topic: later, workers: 0, dead_letter: due}
  - {name: reminders, topic: due, handler: {time: 1s}}
expect:
  wait.dead_lettered: 2
  elapsed_ms: 62000 # both leave at 60 s, and take a second each

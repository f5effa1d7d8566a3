title: A wait queue delays the retry
description: A rejected message is dead-lettered into a queue with no workers, expires after five seconds, and returns to billing alone.
broker: rabbitmq
topics:
  - {name: orders}
  - {name: to-wait}
  - {name: to-billing}
producers:
  - {topic: orders, count: 4}
groups:
  - name: billing
    bindings: [{topic: orders}, {topic: to-billing}]
    prefetch: 1
    on_failure: reject
    dead_letter: to-wait
    handler: {time: 1s, fail_first: {1: 2}}
  - {name: wait, topic: to-wait, workers: 0, ttl: 5s, dead_letter: to-billing}
  - {name: email, topic: orders, handler: {time: 1s}}
expect:
  billing.acked: 4
  billing.failures: 2
  email.runs: 4
  elapsed_ms: 13000

title: Retry through a queue that waits
description: A rejected message sits out a TTL in a second queue and is then dead-lettered back, so the good message is done after 2 s.
broker: rabbitmq
until: 10s
topics:
  - {name: jobs}
  - {name: later}
producers:
  - {topic: jobs, count: 2}
groups:
  - name: mail
    topic: jobs
    prefetch: 1
    on_failure: reject
    dead_letter: later
    handler: {time: 1s, poison: [1]}
  - name: wait
    topic: later
    workers: 0
    ttl: 5s
    dead_letter: jobs
expect:
  mail.acked: 1
  mail.latency_ms.max: 2000
  mail.failures: 2

title: A time to live keeps the answers fresh
description: Ten quotes arrive each second and the worker handles five. Those that have waited two seconds expire.
broker: rabbitmq
topics:
  - {name: quotes}
producers:
  - {count: 200, rate: 10/s}
groups:
  - {name: pricing, prefetch: 1, ttl: 2s, dead_letter: false, handler: {time: 200ms}}
expect:
  pricing.acked: 110 # five a second, until the last message expires at 21.9 s
  pricing.lost: 90
  pricing.latency_ms.max: "<= 2200"

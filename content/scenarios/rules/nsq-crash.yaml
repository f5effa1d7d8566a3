title: A crashed NSQ worker's message waits out its timeout
description: The other worker is idle, and gets the message only after 60 s.
broker: nsq
producers: [{count: 1}]
groups: [{name: billing, handler: {time: 5s}}]
events:
  - {at: 1s, crash: billing/1}
  - {at: 2s, scale: billing, to: 2}
expect: {billing.latency_ms.max: 65s}

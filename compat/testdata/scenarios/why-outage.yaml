title: One service is down, and the other does not notice
description: The email service is away for ten seconds. Its messages wait, and billing carries on.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {count: 40, rate: 2/s}
groups:
  - {name: billing, handler: {time: 100ms}}
  - {name: email, handler: {time: 100ms}}
events:
  - {at: 4250ms, crash: email, for: 10s}
expect:
  billing.latency_ms.max: 100
  email.acked: 40
  email.latency_ms.max: 9850

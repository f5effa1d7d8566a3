title: A copy for each group, a share for each worker
description: Both groups get all 24 messages. Billing's three workers split theirs.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {count: 24, rate: 4/s, keys: {count: 12}}
groups:
  - {name: billing, workers: 3, handler: {time: 600ms}}
  - {name: email, handler: {time: 200ms}}
expect:
  billing.copies: 24
  email.copies: 24
  billing.workers.1.runs: 8

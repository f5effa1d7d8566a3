title: A poison message is set aside
description: Message 2 fails every time. After five tries it goes to the dead-letter queue, and the rest are handled.
broker: rabbitmq-quorum
until: 6m
producers:
  - {count: 4}
groups:
  - name: billing
    prefetch: 1
    max_deliveries: 5
    dead_letter: true
    handler: {time: 1s, poison: [2]}
expect:
  billing.acked: 3
  billing.dead_lettered: 1
  billing.runs: 8

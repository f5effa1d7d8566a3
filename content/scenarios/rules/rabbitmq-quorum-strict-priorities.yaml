title: From 4.3 a quorum queue's priorities are strict
description: The message of priority 4 waits for all six of priority 5. It is the one that would fail, and the run ends before it has.
broker: rabbitmq-quorum
until: 7500ms
producers:
  - {count: 1, priority: 4}
  - {count: 6, priority: 5}
groups: [{name: billing, workers: 0, prefetch: 1, native: {rabbit_version: "4.3"}, handler: {time: 1s, poison: [1]}}]
events: [{at: 1s, scale: billing, to: 1}]
expect: {billing.acked: 6, billing.failures: 0}

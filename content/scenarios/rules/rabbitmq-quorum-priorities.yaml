title: A quorum queue serves high and normal priority two to one
description: A normal message is waiting when six urgent ones arrive, and is third to be served. It is the one that fails, so that you can find it.
broker: rabbitmq-quorum
until: 4500ms
producers:
  - {count: 1, priority: 4}
  - {count: 6, priority: 5}
groups: [{name: billing, workers: 0, prefetch: 1, on_failure: reject, dead_letter: true, handler: {time: 1s, poison: [1]}}]
events: [{at: 1s, scale: billing, to: 1}]
expect: {billing.acked: 2, billing.failures: 1}

title: Each claim of a Redis entry counts as a delivery
description: The failing entry is claimed every 10 s, and the worker sets it aside once its count has reached three.
broker: redis-streams
producers: [{count: 1}]
groups: [{name: billing, ack_timeout: 10s, max_deliveries: 3, dead_letter: true, handler: {poison: [1]}}]
expect: {billing.runs: 3, billing.dead_lettered: 1}

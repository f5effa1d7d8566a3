title: One message that always fails
description: The second of five messages fails every time, under each broker's defaults. The run stops after half an hour.
broker: kafka-share
until: 30m
topics:
  - {name: orders}
producers:
  - {count: 5}
groups:
  - {name: billing, handler: {time: 5s, poison: [2]}}
expect:
  billing.acked: 4
  billing.failures: 5
  billing.dead_lettered: 0

title: Three tries, then a dead-letter topic
description: The application counts its tries, parks the record and commits past it.
broker: kafka
until: 10s
producers:
  - {count: 5}
groups:
  - name: billing
    max_deliveries: 3
    dead_letter: true
    handler: {time: 1s, poison: [3]}
expect:
  billing.runs: 7
  billing.acked: 4
  billing.dead_lettered: 1

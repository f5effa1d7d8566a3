title: A dead-letter topic clears the jam
description: After five attempts each the bad messages leave, and the rest are done by 7 s.
broker: google-pubsub
until: 10s
producers:
  - {count: 5}
groups:
  - name: parse
    concurrency: 2
    prefetch: 2
    max_deliveries: 5
    dead_letter: true
    handler: {time: 1s, poison: [1, 2]}
expect:
  parse.dead_lettered: 2
  parse.acked: 3
  elapsed_ms: 7000

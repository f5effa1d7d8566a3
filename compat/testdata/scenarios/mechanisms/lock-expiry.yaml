title: A record whose lock has expired goes to another member
broker: kafka-share
until: 3300ms
producers:
  - {count: 1}
groups:
  - {name: billing, workers: 2, prefetch: 1, ack_timeout: 2s, handler: {time: 10s}}

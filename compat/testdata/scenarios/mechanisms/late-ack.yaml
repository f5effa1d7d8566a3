title: The only try outlasts the timeout, and then succeeds
broker: jetstream
producers:
  - {count: 1}
groups:
  - {name: billing, prefetch: 1, ack_timeout: 1s, max_deliveries: 1, dead_letter: true, handler: {time: 2500ms}}

title: The timeout runs while a message waits in the buffer
broker: jetstream
producers:
  - {count: 2}
groups:
  - {name: billing, prefetch: 2, ack_timeout: 2s, handler: {time: 1500ms}}
events:
  - {at: 700ms, scale: billing, to: 2}

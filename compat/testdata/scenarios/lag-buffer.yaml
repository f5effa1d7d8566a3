title: The timeout runs in the buffer
description: Six messages are pulled at once and take 4 s each. Those still in the buffer after 10 s are delivered again.
broker: jetstream
until: 2m
topics:
  - {name: jobs}
producers:
  - {count: 6}
groups:
  - {name: resize, prefetch: 6, ack_timeout: 10s, handler: {time: 4s}}
events:
  - {at: 1s, scale: resize, to: 2}
expect:
  resize.acked: 6
  resize.duplicates: "> 0"

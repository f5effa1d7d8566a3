title: A larger output buffer
description: The subscriber catches up after its stall, at the price of the server's memory.
broker: redis-pubsub
producers:
  - {count: 10, rate: 1/s, start: 1s, size: 10MiB}
groups:
  - name: healthy
    handler: {time: 100ms}
  - name: stalled
    native: {client-output-buffer-limit: 256MiB}
    handler: {time: 100ms}
events:
  - {at: 0s, stall: stalled, for: 20s}
expect:
  healthy.acked: 10
  stalled.acked: 10

# After https://github.com/nats-io/nats.go/issues/1929
title: AckWait runs out in the client's buffer
description: The first client pulls both messages. The second has waited 28 s when it starts, so at 30 s it also goes to the other client.
broker: jetstream
producers:
  - {count: 2}
groups:
  - name: render
    workers: 1
    prefetch: 10
    ack_timeout: 30s
    handler: {time: 28s}
events:
  - {at: 1s, scale: render, to: 2}
expect:
  render.runs: 3
  render.duplicates: 1
  elapsed_ms: 58000
  findings.timeout-in-buffer: 1

title: Pull one message at a time
description: Each client takes what it can start, and both are done after 29 s.
broker: jetstream
producers:
  - {count: 2}
groups:
  - name: render
    workers: 1
    prefetch: 1
    ack_timeout: 30s
    handler: {time: 28s}
events:
  - {at: 1s, scale: render, to: 2}
expect:
  render.runs: 2
  render.duplicates: 0
  elapsed_ms: 29000

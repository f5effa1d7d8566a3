title: One JetStream client takes the whole burst
description: The client's default pull is far more than the burst, so the first to ask gets all of it.
broker: jetstream
producers:
  - {count: 20}
groups:
  - name: thumbnails
    workers: 4
    handler: {time: 1s}
expect:
  thumbnails.idle_workers: 3
  elapsed_ms: 20000
  findings.idle-workers: 1

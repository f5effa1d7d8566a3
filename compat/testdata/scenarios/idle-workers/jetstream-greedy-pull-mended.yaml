title: Pull what can be started
description: The four clients take five each.
broker: jetstream
producers:
  - {count: 20}
groups:
  - name: thumbnails
    workers: 4
    prefetch: 1
    handler: {time: 1s}
expect:
  thumbnails.idle_workers: 0
  elapsed_ms: 5000

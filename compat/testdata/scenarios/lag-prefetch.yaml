title: The first worker takes everything
description: One worker is sent the whole backlog. Three more start half a second later and find the queue empty.
broker: rabbitmq
topics:
  - {name: jobs}
producers:
  - {count: 20}
groups:
  - {name: resize, prefetch: unlimited, handler: {time: 1s}}
events:
  - {at: 500ms, scale: resize, to: 4}
expect:
  resize.idle_workers: 3
  elapsed_ms: 20000

title: An ephemeral group misses what it was away for
description: The dashboard's queue goes with its connection. The ten messages sent in those five seconds reach billing alone.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {count: 30, rate: 2/s}
groups:
  - {name: billing, handler: {time: 100ms}}
  - {name: dashboard, ephemeral: true, handler: {time: 100ms}}
events:
  - {at: 5250ms, crash: dashboard, for: 5s}
expect:
  billing.acked: 30
  dashboard.acked: 20

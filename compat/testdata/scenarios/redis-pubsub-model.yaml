title: A subscriber misses what is sent while it is away
description: Two web servers listen for cache invalidations. One is disconnected for two seconds.
broker: redis-pubsub
topics:
  - {name: invalidations}
producers:
  - {count: 60, rate: 10/s}
groups:
  - {name: web-1, handler: {time: 10ms}}
  - {name: web-2, handler: {time: 10ms}}
events:
  - {at: 2050ms, crash: web-2, for: 2s}
expect:
  web-1.acked: 60
  web-2.acked: 40
  refused: 0

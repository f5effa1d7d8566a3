# After https://github.com/redis/redis-py/issues/1261
title: Redis cuts off a slow subscriber
description: The stalled subscriber's output buffer holds three messages. At the fourth Redis closes the connection, and all ten are lost to it.
broker: redis-pubsub
producers:
  - {count: 10, rate: 1/s, start: 1s, size: 10MiB}
groups:
  - name: healthy
    handler: {time: 100ms}
  - name: stalled
    handler: {time: 100ms}
events:
  - {at: 0s, stall: stalled, for: 20s}
expect:
  healthy.acked: 10
  stalled.acked: 0
  stalled.lost: 10
  refused: 0
  findings.slow-consumer: 1

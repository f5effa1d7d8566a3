# After https://github.com/redis/redis/issues/6199
title: MAXLEN trims entries that are still pending
description: A consumer reads two entries and crashes. Three more push them out of the stream, so there is nothing left to claim.
broker: redis-streams
topics:
  - {name: events, max_length: 3}
producers:
  - {count: 2}
  - {count: 3, start: 2s}
groups:
  - name: index
    ack_timeout: 30s
    handler: {time: 5s}
events:
  - {at: 1s, crash: index/1, for: 5s}
expect:
  index.acked: 3
  index.lost_by.trimmed: 2
  findings.overflow: 1

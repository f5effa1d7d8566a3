# After https://github.com/criteo/kafka-sharp/issues/27
title: Retention overtakes a Kafka reader
description: Two records expire while the reader is away. Its offset is then out of range, and the reset to latest skips three more that are still there.
broker: kafka
topics:
  - {name: clicks, retention: 60s}
producers:
  - {count: 2, start: 1s}
  - {count: 3, start: 70s}
groups:
  - name: stats
    start_from: latest
    handler: {time: 1s}
events:
  - {at: 0s, crash: stats, for: 80s}
expect:
  stats.acked: 0
  stats.lost_by.retention: 2
  stats.lost_by.offset-reset: 3
  findings.retention-overtook-reader: 1
  findings.offset-reset-skipped: 1

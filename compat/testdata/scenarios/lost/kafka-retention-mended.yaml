title: Longer retention, and a reset to earliest
description: The reader finds all five. The reset policy alone would save the last three.
broker: kafka
topics:
  - {name: clicks, retention: 1h}
producers:
  - {count: 2, start: 1s}
  - {count: 3, start: 70s}
groups:
  - name: stats
    start_from: earliest
    handler: {time: 1s}
events:
  - {at: 0s, crash: stats, for: 80s}
expect:
  stats.acked: 5
  stats.lost: 0

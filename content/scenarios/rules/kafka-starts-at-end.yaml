title: A new group skips what waits, and so does one that was away
description: One group is new. The other was empty for eight days, and its offsets have been deleted.
broker: kafka
topics: [{name: orders, retention: 30d}]
producers:
  - {count: 5}
  - {count: 3, start: 2d}
groups:
  - {name: renamed, join_at: 3d}
  - {name: away, start_from: latest}
events: [{at: 1h, for: 8d, crash: away}]
expect: {renamed.acked: 0, away.acked: 5, away.lost: 3}

title: Nobody claims a dead consumer's entries
description: The second consumer reads two entries and dies. They stay pending until another consumer claims them.
broker: redis-streams
producers:
  - {count: 8}
groups:
  - {name: billing, workers: 2, prefetch: 2, handler: {time: 1s}}
events:
  - {at: 500ms, crash: billing/2}
expect:
  billing.acked: 6
  billing.held: 2

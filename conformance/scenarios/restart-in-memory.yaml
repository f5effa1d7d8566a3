title: A restart removes a stream that was only in memory, and its group with it
broker: redis-streams
topics: [{name: orders}]
producers:
  - {count: 5}
  - {count: 5, start: 1500ms}
groups:
  - {name: billing}
events:
  - {at: 1s, restart: broker}

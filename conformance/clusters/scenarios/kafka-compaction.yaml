title: A late reader of a compacted topic gets the last record of each key
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2, compact: true}]
producers:
  - {count: 6, keys: [alice, bob]}
  - {count: 1, start: 2s, keys: [carol]}
groups:
  - {name: billing, join_at: 25s, start_from: earliest}

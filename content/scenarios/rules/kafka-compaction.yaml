title: Compaction keeps the latest record of each key
description: Six records have two keys. The cleaner comes after 15 s, and takes the fourth from a slow reader. A later group reads only the last two.
broker: kafka
topics: [{name: orders, compact: true}]
producers: [{count: 6, keys: [a, b]}]
groups:
  - {name: slow, prefetch: 1, handler: {time: 6s}}
  - {name: late, join_at: 1m, start_from: earliest}
expect: {slow.acked: 5, late.acked: 2}

title: Retention overtakes a reader
description: The group has no workers for 95 minutes, and the topic keeps one hour. The oldest records are deleted unread.
broker: kafka
topics:
  - {name: orders, retention: 1h}
producers:
  - {count: 12, rate: 6/h}
groups:
  - {name: billing, workers: 0, start_from: earliest, handler: {time: 10s}}
events:
  - {at: 95m, scale: billing, to: 1}
expect:
  billing.lost: 4
  billing.acked: 8

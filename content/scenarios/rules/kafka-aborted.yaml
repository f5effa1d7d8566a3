title: By default, consumers read aborted records
description: A transaction of five records is aborted. Only the group that asks for read_committed is spared them.
broker: kafka
producers: [{count: 5, transaction: {commit_after: 1s, abort: [1]}}]
groups:
  - {name: default}
  - {name: share, broker: kafka-share}
  - {name: committed, isolation: read_committed}
expect: {default.acked: 5, share.acked: 5, committed.acked: 0}

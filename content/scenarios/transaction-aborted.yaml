title: The second of three transactions is aborted
broker: kafka
topics:
  - {name: orders, partitions: 1}
producers:
  - {count: 9, rate: 1/s, transaction: {size: 3, commit_after: 500ms, abort: [2]}}
groups:
  - {name: ledger, isolation: read_uncommitted, handler: {time: 300ms}}

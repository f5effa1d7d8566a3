title: An open transaction holds back the records of other producers too
broker: kafka
cluster: {nodes: 3}
until: 8s
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10}
  - {name: ledger, count: 10, start: 2s, transaction: {commit_after: 30s}}
  - {count: 10, start: 4s}
groups:
  - {name: committed, isolation: read_committed}
  - {name: uncommitted, isolation: read_uncommitted}

title: More Kafka consumers do not reduce the lag
description: Ten records arrive each second and each takes half a second. Eight consumers would do, but three partitions feed only three.
broker: kafka
until: 60s
topics:
  - {name: clicks, partitions: 3}
producers:
  - {count: 590, rate: 10/s}
groups:
  - name: stats
    workers: 8
    handler: {time: 500ms}
expect:
  stats.idle_workers: 5
  stats.held: "> 200"
  findings.backlog-never-drains: 1

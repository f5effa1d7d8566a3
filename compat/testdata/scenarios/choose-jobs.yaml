title: Uneven jobs on a log and on a queue
description: One job of twelve takes 20 seconds. On a log, the three behind it in its partition wait while two workers idle.
broker: kafka
topics:
  - {name: jobs, partitions: 3}
producers:
  - {count: 12}
groups:
  - name: render
    workers: 3
    prefetch: 1
    handler: {time: [20s, 1s, 1s, 1s, 1s, 1s, 1s, 1s, 1s, 1s, 1s, 1s]}
expect:
  render.acked: 12
  render.latency_ms.max: 23000

title: Static members restart without a rebalance
description: The consumer is back within its session timeout and gets its own partition again, so nobody else stops.
broker: kafka
topics:
  - {name: jobs, partitions: 3}
producers:
  - {count: 1}
  - {start: 20s, count: 2}
groups:
  - name: workers
    workers: 3
    static_membership: true
    handler: {time: [2m, 1s, 1s]}
events:
  - {at: 15s, for: 5s, crash: workers/3}
expect:
  workers.rebalances: 0
  workers.latency_ms.p50: 1s

title: One consumer's restart stops the whole group
description: One of three consumers is away for 5 s while another is in a two-minute job. The eager rebalance holds every partition for 100 s, until that job ends.
broker: kafka
topics:
  - {name: jobs, partitions: 3}
producers:
  - {count: 1}
  - {start: 20s, count: 2}
groups:
  - name: workers
    workers: 3
    static_membership: false
    handler: {time: [2m, 1s, 1s]}
events:
  - {at: 15s, for: 5s, crash: workers/3}
expect:
  workers.rebalances: 1
  workers.latency_ms.p50: 101s
  findings.rebalance-pause: "> 0"

title: A partition has one reader, so 3 partitions leave 2 of 5 workers idle
broker: kafka
topics: [{partitions: 3}]
producers: [{count: 30}]
groups: [{name: g, workers: 5, handler: {time: 1s}}]
expect: {g.idle_workers: 2, g.workers.3.runs: 10, elapsed_ms: 10000}
---
title: Keys go by murmur2; of 3 partitions, foobar is in 0 and a-little-bit-long-string in 2
broker: kafka
topics: [{partitions: 3}]
producers: [{count: 12, keys: [foobar, abc, 21, a-little-bit-long-string]}]
groups: [{name: g, workers: 3}]
expect: {g.workers.1.runs: 9, g.workers.2.runs: 0, g.workers.3.runs: 3, findings.hot-partition: 1}
---
title: Range gives the first member the spare partition of every topic
broker: kafka
topics: [{name: a, partitions: 3}, {name: b, partitions: 3}]
producers: [{topic: a, count: 3}, {topic: b, count: 3}]
groups: [{name: g, workers: 2, bindings: [{topic: a}, {topic: b}]}]
expect: {g.workers.1.runs: 4, g.workers.2.runs: 2}
---
title: Round robin deals out the partitions of all topics
broker: kafka
topics: [{name: a, partitions: 3}, {name: b, partitions: 3}]
producers: [{topic: a, count: 3}, {topic: b, count: 3}]
groups:
  - name: g
    workers: 2
    bindings: [{topic: a}, {topic: b}]
    native: {partition.assignment.strategy: org.apache.kafka.clients.consumer.RoundRobinAssignor}
expect: {g.workers.1.runs: 3, g.workers.2.runs: 3}
---
title: A crashed member keeps its partition for the session timeout of 45 s
broker: kafka
producers: [{count: 1}]
groups: [{name: g, workers: 2, handler: {time: 2s}}]
events: [{at: 1s, crash: g/1}]
expect: {g.runs: 2, g.acked: 1, elapsed_ms: 48000, findings.rebalance-pause: "> 0"}
---
title: An eager rebalance waits for the slowest member, so a message for the idle one waits until 20 s
broker: kafka
topics: [{partitions: 2}]
producers: [{count: 1}, {count: 1, start: 2s}]
groups: [{name: g, workers: 2, handler: {time: [20s, 1s]}}]
events: [{at: 1s, scale: g, to: 3}]
expect: {elapsed_ms: 21000}
---
title: A cooperative rebalance lets the members that keep their partitions go on
broker: kafka
topics: [{partitions: 2}]
producers: [{count: 1}, {count: 1, start: 2s}]
groups: [{name: g, workers: 2, handler: {time: [20s, 1s]}, native: {partition.assignment.strategy: cooperative-sticky}}]
events: [{at: 1s, scale: g, to: 3}]
expect: {elapsed_ms: 20000, g.latency_ms.p50: 1000, findings.rebalance-pause: 0}
---
title: Skipping a failure loses it, as the next commit covers it
broker: kafka
producers: [{count: 3}]
groups: [{name: g, on_failure: ignore, handler: {poison: [2]}}]
expect: {g.acked: 2, g.lost: 1, g.runs: 3, findings.failure-skipped: 1}
---
title: Auto-commit every 5 s repeats what was done since; at a crash at 7.5 s that is the 6th and 7th
broker: kafka
producers: [{count: 10, start: 100ms}]
groups: [{name: g, ack: auto, handler: {time: 1s}}]
events: [{at: 7500ms, crash: g/1, for: 1s}]
expect: {g.duplicates: 2, g.lost: 0, findings.handled-twice: 1}
---
title: A new group starts at the end unless told otherwise
broker: kafka
producers: [{count: 10, rate: 1/s}]
groups: [{name: late, join_at: 5500ms}, {name: early, join_at: 5500ms, start_from: earliest}]
expect: {late.acked: 4, early.acked: 10, findings.missed-before-join: 1}
---
title: A rewind reads again what retention has kept
broker: kafka
topics: [{retention: 15s}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g}]
events: [{at: 20500ms, rewind: g, to: earliest}]
expect: {g.duplicates: 4, g.copies: 10}
---
title: A share group uses more workers than partitions, and stops after 5 deliveries
broker: kafka-share
producers: [{count: 8}]
groups: [{name: g, workers: 4, prefetch: 1, handler: {time: 1s, poison: [1]}}]
expect: {g.idle_workers: 0, g.deliveries: 12, g.lost: 1}
---
title: The consumer protocol refuses the client's session timeout, and the broker's 45 s holds
broker: kafka
topics: [{partitions: 2}]
producers: [{count: 4}]
groups:
  - name: g
    workers: 2
    native: {group.protocol: consumer, session.timeout.ms: 10000, partition.assignment.strategy: range}
    handler: {time: 1s}
events: [{at: 500ms, crash: g/1}]
expect: {findings.setting-refused: 2, g.latency_ms.max: 47500}
---
title: The first assignor of a list wins, and a member that comes back stops the whole group
broker: kafka
topics: [{partitions: 4}]
producers: [{count: 40, rate: 1/s}]
groups:
  - name: g
    workers: 2
    native: {partition.assignment.strategy: "org.apache.kafka.clients.consumer.RangeAssignor,org.apache.kafka.clients.consumer.CooperativeStickyAssignor"}
    handler: {time: 100ms}
events: [{at: 5500ms, crash: g/1, for: 1s}]
expect: {g.acked: 40, findings.unsupported-setting: 0, g.latency_ms.p50: "> 10000"}
---
title: A new group that crashes before its first commit starts at the end again
broker: kafka
producers: [{count: 5, start: 1s}]
groups:
  - name: g
    native: {auto.offset.reset: latest, enable.auto.commit: "false", session.timeout.ms: 6000}
    handler: {time: 5s}
events: [{at: 2s, crash: g/1, for: 1s}]
expect: {g.lost_by.offset-reset: 5, g.acked: 0, findings.offset-reset-skipped: 1}
---
title: Offsets go after 7 days, and earliest reads the first five again
broker: kafka
topics: [{name: t, partitions: 1, retention: 30d}]
producers:
  - {count: 5, rate: 1/s}
  - {count: 3, start: 2d}
  - {count: 2, start: 10d}
groups: [{name: g, start_from: earliest}]
events: [{at: 1h, crash: g, for: 8d}]
expect: {g.duplicates: 5, g.deliveries: 15, findings.offsets-expired: 1}
---
title: Offsets go after offsets.retention.minutes, and latest skips the three that waited
broker: kafka
producers: [{count: 5}, {count: 3, start: 2h}, {count: 2, start: 5h}]
groups: [{name: g, native: {offsets.retention.minutes: 60}}]
events: [{at: 1h, crash: g, for: 3h}]
expect: {g.acked: 7, g.lost: 3, findings.offsets-expired: 1}
---
title: 5 s of work and a wait of 28 s pass a poll interval of 30 s, after each of two tries
broker: kafka
until: 10m
topics: [{name: t, partitions: 1}]
producers: [{count: 3}]
groups:
  - name: g
    prefetch: 1
    native: {max.poll.interval.ms: 30000}
    retry: {delay: 28s}
    max_deliveries: 3
    handler: {time: 5s, poison: [1]}
expect: {g.timeouts: 2, findings.evicted: 1, g.acked: 2}
---
title: A share group's 100 locks are a window from the stalled first record
broker: kafka-share
until: 30s
producers: [{count: 300}]
groups:
  - name: g
    workers: 2
    native: {max.poll.records: 1, group.share.partition.max.record.locks: 100, share.record.lock.duration.ms: 60000}
    handler: {time: 10ms}
events: [{at: 5ms, stall: g/1, for: 50s}]
expect: {g.acked: 99}
---
title: The share consumer refuses auto.offset.reset
broker: kafka-share
producers: [{count: 1}]
groups: [{name: g, native: {auto.offset.reset: earliest}}]
expect: {findings.setting-refused: 1}
---
title: Keys without brackets are one key, with a warning
broker: kafka
topics: [{name: t, partitions: 4}]
producers:
  - count: 40
    keys: alice, bob, carol, dave
groups: [{name: g, workers: 4}]
expect: {g.idle_workers: 3, findings.ambiguous-value: 1}

title: too-many-headers
broker: sqs
producers: [{count: 1, headers: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1, j: 1, k: 1}}]
groups: [{name: g}]
---
title: too-many-groups
broker: eventbridge
producers: [{count: 1}]
groups: [MANY_GROUPS]
---
title: too-many-workers
broker: redis-pubsub
producers: [{count: 1}]
groups: [{name: g, workers: 10001}]
---
title: too-long-filter
broker: eventbridge
producers: [{count: 1}]
groups: [{name: g, native: {filter: {source: [LONG_TEXT]}}}]
---
title: groups-over
broker: sns
producers: [{count: 1}]
groups: [MANY_GROUPS]
---
title: workers-over
broker: jetstream
producers: [{count: 1}]
groups: [{name: g, workers: 513}]
---
title: size-over
broker: eventbridge
producers: [{count: 1, size: 1MiB}]
groups: [{name: g, invoke: async}]
---
title: batch-bytes-over
broker: sqs
producers: [{count: 10, size: 700KB}]
groups: [{name: g, runner: lambda}]
---
title: rate-over
broker: sqs-fifo
producers: [{rate: 301/s, for: 2s}]
groups: [{name: g}]
---
title: key-bytes-over
broker: google-pubsub
producers: [{count: 20, rate: 20/s, size: 100KB, keys: [a]}]
groups: [{name: g, ordered: true}]
---
title: ids-over
broker: redis-streams
producers: [{count: 101, dedup_id: [i0, i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11, i12, i13, i14, i15, i16, i17, i18, i19, i20, i21, i22, i23, i24, i25, i26, i27, i28, i29, i30, i31, i32, i33, i34, i35, i36, i37, i38, i39, i40, i41, i42, i43, i44, i45, i46, i47, i48, i49, i50, i51, i52, i53, i54, i55, i56, i57, i58, i59, i60, i61, i62, i63, i64, i65, i66, i67, i68, i69, i70, i71, i72, i73, i74, i75, i76, i77, i78, i79, i80, i81, i82, i83, i84, i85, i86, i87, i88, i89, i90, i91, i92, i93, i94, i95, i96, i97, i98, i99, i100]}]
groups: [{name: g}]
---
title: backlog-over
broker: sqs-fifo
producers: [{count: 120001, rate: 100/s}]
groups: [{name: g, workers: 0}]
---
title: backlog-bytes-over
broker: redis-pubsub
producers: [{count: 10, size: 1MiB}]
groups: [{name: g, handler: {time: 1s}}]
---
title: large-backlog
broker: rabbitmq
producers: [{count: 1024, size: 1MiB}]
groups: [{name: g, workers: 0}]
---
title: time-over
broker: google-pubsub
producers: [{count: 1}]
groups: [{name: g, workers: 0}]
events: [{at: 2d, scale: g, to: 1}]
---
title: failure
broker: nsq
producers: [{count: 1}]
groups: [{name: g, handler: {fail_first: {1: 1}}}]
---
title: failures-over
broker: pulsar
producers: [{count: 50001}]
groups: [{name: g, subscription: shared, on_failure: ignore, handler: {fail_rate: 1}}]
---
title: poison
broker: kafka
producers: [{count: 1}]
groups: [{name: g, client: spring-kafka, handler: {poison: [1]}}]
---
title: unanswered-failure
broker: kafka-share
producers: [{count: 1}]
groups: [{name: g, on_failure: ignore, handler: {fail_first: {1: 1}}}]
---
title: timeout
broker: kafka-share
producers: [{count: 1}]
groups: [{name: g, handler: {time: 40s}}]
---
title: timeouts-over
broker: redis-streams
producers: [{count: 101}]
groups: [{name: g, workers: 2, ack_timeout: 10s, handler: {time: 1s}}]
events: [{at: 500ms, crash: g/1}]
---
title: ordered-redelivery
broker: google-pubsub
producers: [{count: 2, keys: [a]}]
groups: [{name: g, ordered: true, handler: {fail_first: {1: 1}}}]
---
title: crash
broker: rabbitmq-stream
producers: [{count: 1}]
groups: [{name: g, handler: {time: 2s}}]
events: [{at: 1s, for: 1s, crash: g}]
---
title: stall-over
broker: rabbitmq-quorum
producers: [{count: 1}]
groups: [{name: g}]
events: [{at: 0s, for: 61s, stall: g}]
---
title: redrive-over
broker: sqs
producers: [{count: 501}]
groups: [{name: g, max_deliveries: 1, dead_letter: true}]
events: [{at: 0s, for: 1s, outage: g}, {at: 1h, redrive: g}]
---
title: rewind
broker: eventbridge
producers: [{count: 1}]
groups: [{name: g}]
events: [{at: 1s, rewind: g}]
---
title: retention-loss
broker: kafka
topics: [{retention: 1m}]
producers: [{count: 1}]
groups: [{name: g, workers: 0}]
events: [{at: 1h, scale: g, to: 1}]
---
title: trimmed
broker: redis-streams
topics: [{max_length: 2}]
producers: [{count: 5}]
groups: [{name: g, workers: 0}]
---
title: expiry
broker: pulsar
producers: [{count: 1}]
groups: [{name: g, workers: 0, ttl: 1m}]
events: [{at: 1h, scale: g, to: 1}]
---
title: delay
broker: pulsar
producers: [{count: 1, delay: 5s}]
groups: [{name: g, subscription: shared}]
---
title: same-body
broker: sqs-fifo
producers: [{count: 2, body: {job: resize}}]
groups: [{name: g}]
---
title: several-bindings
broker: redis-pubsub
topics: [{name: t}]
producers: [{count: 1, subject: ab}]
groups: [{name: g, bindings: [{topic: t, native: {filter: "a*"}}, {topic: t, native: {filter: "*b"}}]}]
---
title: key-shared
broker: pulsar
producers: [{count: 2, keys: [a, b]}]
groups: [{name: g, workers: 2, subscription: key_shared}]
---
title: fifo-topic
broker: sns
producers: [{count: 1}]
groups: [{name: g, broker: sqs-fifo}]
---
title: mapping-filter
broker: sqs
producers: [{count: 1, subject: a}]
groups: [{name: g, runner: lambda, filter: b}]
---
title: cluster-latency
broker: kafka
cluster: {nodes: 3, latency: 1ms}
producers: [{count: 1}]
groups: [{name: g}]
---
title: node-fault
broker: nsq
cluster: {nodes: 3}
producers: [{count: 1}]
groups: [{name: g}]
events: [{at: 1s, for: 1s, kill_node: 1}]
---
title: power-cut
broker: nsq
cluster: {nodes: 3}
producers: [{count: 1}]
groups: [{name: g}]
events: [{at: 1s, for: 1s, power_cut: 1}]
---
title: isolation
broker: rabbitmq-quorum
cluster: {nodes: 3}
producers: [{count: 1}]
groups: [{name: g}]
events: [{at: 1s, for: 1s, isolate_node: 1}]
---
title: downtime-over
broker: pulsar
producers: [{count: 1}]
groups: [{name: g}]
events: [{at: 1s, for: 7h, restart: broker}]
---
title: long-downtime
broker: nats
producers: [{count: 1}]
groups: [{name: g}]
events: [{at: 1s, for: 2m, restart: broker}]
---
title: unsent-over
broker: kafka
producers: [{rate: 10/s, for: 10s, size: 1MB}]
groups: [{name: g}]
events: [{at: 1s, for: 5s, restart: broker}]
---
title: concurrent-batch
broker: sqs-fifo
producers: [{count: 2, keys: [a]}]
groups: [{name: g, prefetch: 10, concurrency: 2, handler: {time: 1s}}]
---
title: cooperative-commit
broker: kafka
topics: [{name: t, partitions: 2}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, client: java, ack: manual, native: {partition.assignment.strategy: CooperativeStickyAssignor}}]
events: [{at: 3s, scale: g, to: 2}]

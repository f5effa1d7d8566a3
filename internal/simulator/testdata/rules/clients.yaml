title: A batch of 7 s outlasts a poll interval of 3 s, and is repeated without a commit
broker: kafka
until: 40s
producers: [{count: 10}]
groups:
  - name: g
    client: java
    native: {max.poll.records: 10, max.poll.interval.ms: 3000, enable.auto.commit: "false", auto.offset.reset: earliest}
    handler: {time: 700ms}
expect: {g.acked: 0, g.evictions: 6, g.duplicates: 47, drained: false}
---
title: Automatic commits happen inside poll, so they loop in the same way
broker: kafka
until: 40s
producers: [{count: 10}]
groups:
  - name: g
    client: java
    native: {max.poll.records: 10, max.poll.interval.ms: 3000, enable.auto.commit: "true", auto.commit.interval.ms: 1000, auto.offset.reset: earliest}
    handler: {time: 700ms}
expect: {g.acked: 0, g.evictions: 6, g.duplicates: 47}
---
title: A crash after 400 records of a batch repeats those 400
broker: kafka
producers: [{count: 500}]
groups:
  - name: g
    client: java
    handler: {time: 10ms}
events: [{at: 4005ms, crash: g/1, for: 1s}]
expect: {g.duplicates: 400, g.acked: 500}
---
title: So does a manual commit after each batch, without a client
broker: kafka
producers: [{count: 500}]
groups:
  - name: g
    commit: batch
    handler: {time: 10ms}
events: [{at: 4005ms, crash: g/1, for: 1s}]
expect: {g.duplicates: 400, g.acked: 500}
---
title: The Java client repeats the work and loses nothing
broker: kafka
producers: [{count: 3}]
groups:
  - name: g
    client: java
    native: {enable.auto.commit: "true", max.poll.records: 500, auto.offset.reset: earliest}
    handler: {time: 8s}
events: [{at: 6s, crash: g/1, for: 1s}]
expect: {g.lost: 0, g.runs: 4, g.acked: 3}
---
title: The Java producer puts 40 small records on one partition
broker: kafka
topics: [{partitions: 4}]
producers: [{count: 40, client: java}]
groups: [{name: g, workers: 4, handler: {time: 1s}}]
expect: {g.idle_workers: 3}
---
title: Without a client, the run says what it assumes (kafka-poll-batch)
broker: kafka
until: 40s
producers: [{count: 10}]
groups:
  - name: g
    native: {max.poll.records: 10, max.poll.interval.ms: 3000, enable.auto.commit: "false", auto.offset.reset: earliest}
    handler: {time: 700ms}
expect: {findings.assumed-client: 1}
---
title: Without a client, the run says what it assumes (kafka-poll-batch-auto)
broker: kafka
until: 40s
producers: [{count: 10}]
groups:
  - name: g
    native: {max.poll.records: 10, max.poll.interval.ms: 3000, enable.auto.commit: "true", auto.commit.interval.ms: 1000, auto.offset.reset: earliest}
    handler: {time: 700ms}
expect: {findings.assumed-client: 1}
---
title: Without a client, the run says what it assumes (kafka-manual-crash)
broker: kafka
producers: [{count: 500}]
groups:
  - name: g
    handler: {time: 10ms}
events: [{at: 4005ms, crash: g/1, for: 1s}]
expect: {findings.assumed-client: 1}
---
title: Without a client, the run says what it assumes (kafka-autocommit-crash)
broker: kafka
producers: [{count: 3}]
groups:
  - name: g
    native: {enable.auto.commit: "true", max.poll.records: 500, auto.offset.reset: earliest}
    handler: {time: 8s}
events: [{at: 6s, crash: g/1, for: 1s}]
expect: {findings.assumed-client: 1}
---
title: Without a client, the run says what it assumes (kafka-keyless)
broker: kafka
topics: [{partitions: 4}]
producers: [{count: 40}]
groups: [{name: g, workers: 4, handler: {time: 1s}}]
expect: {findings.assumed-client: 1}
---
title: Polls of two records stay within the interval, with manual commits
broker: kafka
producers: [{count: 30}]
groups: [{name: g, client: java, ack: manual, prefetch: 2, ack_timeout: 3s, handler: {time: 600ms}}]
expect: {g.runs: 30, g.acked: 30}
---
title: Polls of two records stay within the interval, with auto commits
broker: kafka
producers: [{count: 30}]
groups: [{name: g, client: java, ack: auto, prefetch: 2, ack_timeout: 3s, handler: {time: 600ms}}]
expect: {g.runs: 30, g.acked: 30}
---
title: A second consumer takes over the batch that the evicted one finishes too
broker: kafka
producers: [{count: 30}]
events: [{at: 50ms, stall: g/1, for: 10s}]
groups: [{name: g, client: java, ack: manual, workers: 2, prefetch: 10, ack_timeout: 3s, handler: {time: 100ms}}]
expect: {g.acked: 30, g.duplicates: 10}
---
title: An automatic commit falls due in the poll after 5 s, so a crash at 7.5 s repeats only the seventh record
broker: kafka
producers: [{count: 10}]
events: [{at: 7500ms, crash: g/1, for: 1s}]
groups: [{name: g, client: java, prefetch: 2, handler: {time: 1s}}]
expect: {g.duplicates: 1, g.acked: 10}
---
title: librdkafka loses nothing when offsets are stored after the work
broker: kafka
producers: [{count: 3}]
events: [{at: 6s, crash: g/1, for: 1s}]
groups: [{name: g, client: librdkafka, native: {enable.auto.offset.store: false}, handler: {time: 4s}}]
expect: {g.lost: 0, g.acked: 3}
---
title: librdkafka refuses a poll interval below its session timeout
broker: kafka
producers: [{count: 10}]
groups: [{name: g, client: librdkafka, ack_timeout: 10s}]
expect: {findings.setting-refused: 1}
---
title: Spring Kafka with ack-mode RECORD repeats nothing that had finished
broker: kafka
producers: [{count: 10}]
events: [{at: 4500ms, crash: g/1, for: 1s}]
groups: [{name: g, client: spring-kafka, native: {spring.kafka.listener.ack-mode: record}, handler: {time: 1s}}]
expect: {g.duplicates: 0, g.runs: 11}
---
title: Spring Kafka does not count a crash as a try, so a record that kills its worker blocks the partition
broker: kafka
until: 20m
producers: [{count: 10}]
groups: [{name: g, client: spring-kafka, handler: {crash: [3]}}]
expect: {g.lost: 0, g.held: 10, findings.message-kills-worker: 1}
---
title: Spring AMQP loops on a classic queue, and handles the other nine once
broker: rabbitmq
until: 10s
producers: [{count: 10}]
groups: [{name: g, client: spring-amqp, handler: {time: 10ms, poison: [3]}}]
expect: {g.acked: 9, g.failures: "> 300"}
---
title: Spring AMQP's interceptor tries three times in the worker, a second apart, and then rejects
broker: rabbitmq
producers: [{count: 10}]
groups: [{name: g, client: spring-amqp, dead_letter: true, native: {spring: {rabbitmq: {listener: {simple: {retry: {enabled: true, max-retries: 2}}}}}}, handler: {poison: [3]}}]
expect: {g.deliveries: 10, g.runs: 12, g.dead_lettered: 1, g.latency_ms.max: 2000}
---
title: Celery with autoretry_for runs a task four times
broker: redis-list
producers: [{count: 10}]
groups: [{name: g, client: celery, native: {autoretry_for: [Exception]}, handler: {poison: [3]}}]
expect: {g.failures: 4, g.lost: 1, elapsed_ms: 540000}
---
title: Celery acknowledges a task that raises even with acks_late, past a dead-letter exchange
broker: rabbitmq
producers: [{count: 10}]
groups: [{name: g, client: celery, dead_letter: true, native: {acks_late: true}, handler: {poison: [3]}}]
expect: {g.runs: 10, g.lost: 1, g.dead_lettered: 0}
---
title: Celery on SQS deletes a task that raises
broker: sqs
producers: [{count: 10}]
groups: [{name: g, client: celery, handler: {poison: [3]}}]
expect: {g.runs: 10, g.lost: 1}
---
title: Celery with acks_late starts a killed worker's task twice
broker: redis-list
producers: [{count: 10}]
events: [{at: 2s, crash: g/1, for: 1s}]
groups: [{name: g, client: celery, native: {acks_late: true}, handler: {time: [50ms, 50ms, 30s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}}]
expect: {g.runs: 11, g.acked: 10}
---
title: Celery loses a task whose process dies, even with acks_late
broker: redis-list
producers: [{count: 10}]
groups: [{name: g, client: celery, native: {acks_late: true, task_reject_on_worker_lost: false}, handler: {crash: [3]}}]
expect: {g.runs: 10, g.lost: 1}
---
title: Celery with reject_on_worker_lost loops on it
broker: redis-list
until: 1m
producers: [{count: 10}]
groups: [{name: g, client: celery, native: {acks_late: true, task_reject_on_worker_lost: true}, handler: {time: 1s, crash: [3]}}]
expect: {g.lost: 0, g.held: 1, g.runs: "> 30"}
---
title: Celery with acks_late runs a long task and the three behind it twice
broker: redis-list
producers: [{count: 10}]
events: [{at: 5s, scale: g, to: 2}]
groups: [{name: g, client: celery, native: {acks_late: true, visibility_timeout: 3}, handler: {time: [50ms, 50ms, 30s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}}]
expect: {g.duplicates: 4, g.acked: 10}
---
title: A countdown of 40 s runs twice under a visibility timeout of 3 s
broker: redis-list
producers: [{count: 1, delay: 40s}]
groups: [{name: g, client: celery, native: {broker_transport_options: {visibility_timeout: 3}}}]
expect: {g.runs: 2}
---
title: On a quorum queue the broker holds a countdown, so the consumer timeout does not run
broker: rabbitmq-quorum
producers: [{count: 1, delay: 2h}]
groups: [{name: g, client: celery}]
expect: {g.deliveries: 1, g.latency_ms.max: 7200000}
---
title: A BullMQ job that kills every worker starts twice, and then fails
broker: redis-list
producers: [{count: 10}]
groups: [{name: g, client: bullmq, workers: 2, handler: {crash: [3]}}]
expect: {g.runs: 11, g.dead_lettered: 1}
---
title: A long BullMQ job renews its lock
broker: redis-list
producers: [{count: 10}]
groups: [{name: g, client: bullmq, workers: 2, native: {lockDuration: 3000}, handler: {time: [50ms, 50ms, 30s, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms, 50ms]}}]
expect: {g.runs: 10, g.timeouts: 0}
---
title: Three BullMQ attempts wait 1 s and then 2 s
broker: redis-list
producers: [{count: 10}]
groups: [{name: g, client: bullmq, native: {attempts: 3, backoff: {type: exponential, delay: 1000}}, handler: {poison: [3]}}]
expect: {g.failures: 3, g.dead_lettered: 1, elapsed_ms: 3000}
---
title: A quorum queue counts crashes, and drops the message after 21
broker: rabbitmq-quorum
producers: [{count: 10}]
groups: [{name: g, prefetch: 1, startup: 1s, handler: {crash: [3]}}]
expect: {g.runs: 30, g.lost: 1, g.acked: 9}
---
title: A bare Redis list loses a failure, unless the handler stores it
broker: redis-list
producers: [{count: 10}]
groups: [{name: g, dead_letter: true, handler: {poison: [3], crash: [5]}}]
expect: {g.dead_lettered: 1, g.lost: 1, g.acked: 8}
---
title: A Redis list holds its elements until a worker comes
broker: redis-list
producers: [{count: 10}]
groups: [{name: g, join_at: 1m}]
expect: {g.acked: 10}

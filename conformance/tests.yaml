# Which scenario is run on which brokers, and on what terms.
# docs/conformance.md explains the keys.

- scenario: fan-out
  covers: [fan-out, order]
  runs:
    - on: [nats, jetstream, rabbitmq, rabbitmq-quorum, rabbitmq-stream, redis-streams, redis-pubsub, redis-list, kafka, kafka-share, pulsar, sqs-fifo]
      order: total
    - on: [nsq, sqs, sns, eventbridge, google-pubsub]

- scenario: orphan
  covers: [fan-out]
  runs:
    - on: [nats, jetstream, nsq, rabbitmq, rabbitmq-stream, redis-streams, redis-pubsub, redis-list, kafka, pulsar, sqs, sns, google-pubsub]

- scenario: split
  covers: [split]
  runs:
    - on: [jetstream, nsq, rabbitmq, rabbitmq-quorum, redis-streams, kafka-share, sqs, sns, eventbridge, google-pubsub]
      split: 1
    - {on: [pulsar], set: [groups.billing.subscription=shared], split: 1}
    - {on: [sqs-fifo], set: ["producers.1.keys={count: 12}"], split: 1}
    - {on: [redis-list], split: 1}

- scenario: split-slow-message
  covers: [split]
  runs:
    - {on: [jetstream, nsq, rabbitmq, rabbitmq-quorum, redis-streams, sqs], split: 0}
    - {on: [redis-list], split: 0}

- scenario: split-in-turn
  covers: [split]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum], split: 0}

# A share is 100 with a standard deviation of 8.2, on both sides.
- scenario: split-at-random
  covers: [split]
  runs:
    - {on: [nats], split: 55}

- scenario: greedy-fetch
  covers: [split]
  runs:
    - {on: [jetstream, nsq, rabbitmq, redis-streams, sqs], split: 0}
    - {on: [redis-list], split: 0}

- scenario: no-sharing
  covers: [split]
  runs:
    - {on: [redis-pubsub], split: 0}

- scenario: idle-workers
  covers: [split, order]
  runs:
    - {on: [kafka], split: 0, order: key}

- scenario: hot-partition
  covers: [split, order]
  runs:
    - {on: [kafka], split: 0, order: key}

- scenario: rebalance
  covers: [split]
  runs:
    - {on: [kafka], split: 0}

- scenario: one-active
  covers: [split, order]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum], set: [groups.billing.ordered=true], split: 0, order: total}
    - {on: [rabbitmq-stream, pulsar, kafka], split: 0, order: total}

- scenario: failover
  covers: [split, order]
  runs:
    - {on: [pulsar], split: 0, order: total}

- scenario: key-order
  covers: [order]
  runs:
    - {on: [sqs-fifo], order: key}
    - {on: [google-pubsub], set: [groups.billing.ordered=true], order: key}
    - {on: [pulsar], set: [groups.billing.subscription=key_shared], order: key}

- scenario: key-blocked
  covers: [order, retries]
  runs:
    - {on: [sqs-fifo, kafka, rabbitmq-stream], order: key}

- scenario: overtaking
  covers: [order]
  runs:
    - {on: [jetstream, nsq, rabbitmq, rabbitmq-quorum, redis-streams, sqs, sqs-fifo, kafka], order: total}

- scenario: in-flight-cap
  covers: [order]
  runs:
    - {on: [jetstream], order: total}

- scenario: subject-filters
  covers: [filters]
  runs:
    - {on: [nats, jetstream, rabbitmq, rabbitmq-quorum, rabbitmq-stream]}

- scenario: tail-wildcard
  covers: [filters]
  runs:
    - {on: [nats, jetstream]}

- scenario: odd-binding-keys
  covers: [filters]
  runs:
    - {on: [rabbitmq]}

- scenario: direct-exchange
  covers: [filters]
  runs:
    - {on: [rabbitmq]}

- scenario: headers-exchange
  covers: [filters]
  runs:
    - {on: [rabbitmq]}

- scenario: glob-patterns
  covers: [filters]
  runs:
    - {on: [redis-pubsub]}

- scenario: filter-policy
  covers: [filters]
  runs:
    - {on: [sns]}

- scenario: event-patterns
  covers: [filters]
  runs:
    - {on: [eventbridge]}

- scenario: attribute-filters
  covers: [filters]
  runs:
    - {on: [google-pubsub]}

- scenario: retry-order
  covers: [retries, order]
  runs:
    - {on: [jetstream, rabbitmq, rabbitmq-quorum, rabbitmq-stream, kafka, kafka-share], order: total}
    - {on: [nsq], set: ["groups.billing.retry={delay: 0s}"], order: total}
    - {on: [redis-streams], set: [groups.billing.ack_timeout=2s], order: total}
    - {on: [google-pubsub]}

- scenario: retry-behind-buffer
  covers: [retries, order]
  runs:
    - {on: [jetstream, rabbitmq, rabbitmq-quorum, kafka-share], order: total}
    - {on: [nsq], set: ["groups.billing.retry={delay: 0s}"], order: total}

- scenario: retry-without-limit
  covers: [retries, order]
  runs:
    - {on: [rabbitmq-quorum], order: total}

- scenario: retry-backoff
  covers: [retries]
  runs:
    - {on: [jetstream, nsq, kafka, rabbitmq-stream], order: total}
    - {on: [sqs, sns, eventbridge]}
    - {on: [pulsar], set: [groups.billing.subscription=shared, groups.billing.retry.multiplier=null], order: total}

- scenario: failure-is-final
  covers: [retries]
  runs:
    - {on: [nats, redis-pubsub, redis-list], order: total}

- scenario: skipped-offset
  covers: [retries]
  runs:
    - {on: [kafka, rabbitmq-stream], order: total}

- scenario: limit
  covers: [limit]
  runs:
    - {on: [jetstream, rabbitmq-quorum, rabbitmq-stream, kafka], order: total}
    - {on: [nsq], set: ["groups.billing.retry={delay: 100ms}"]}
    - {on: [redis-streams], set: [groups.billing.ack_timeout=1s]}

- scenario: default-limit
  covers: [limit]
  runs:
    - {on: [rabbitmq-quorum, kafka-share]}
    - {on: [nsq], set: ["groups.billing.retry={delay: 100ms}"]}
    - {on: [google-pubsub], set: [groups.billing.dead_letter=true, groups.billing.max_deliveries=5]}

- scenario: dead-letters
  covers: [limit, dead letters]
  runs:
    - {on: [jetstream, rabbitmq-quorum, rabbitmq-stream, kafka]}
    - {on: [nsq], set: ["groups.billing.retry={delay: 100ms}"]}
    - {on: [redis-streams], set: [groups.billing.ack_timeout=1s]}
    - {on: [sqs, sqs-fifo, sns, eventbridge], set: ["groups.billing.retry={delay: 1s}"]}
    - {on: [pulsar], set: [groups.billing.subscription=shared, groups.billing.prefetch=null, "groups.billing.retry={delay: 300ms}"]}
    - {on: [google-pubsub], set: [groups.billing.max_deliveries=6, "groups.billing.handler.fail_first={3: 5}"]}

- scenario: reject
  covers: [dead letters]
  runs:
    - {on: [jetstream, nsq, rabbitmq, rabbitmq-quorum, kafka-share, redis-streams]}

- scenario: unanswered
  covers: [timeouts]
  runs:
    - {on: [jetstream, nsq, rabbitmq, rabbitmq-quorum, redis-streams, sqs, sqs-fifo, sns, eventbridge]}
    - {on: [google-pubsub], set: [groups.billing.ack_timeout=10s]}

- scenario: slow-handler
  covers: [timeouts]
  runs:
    - {on: [jetstream, redis-streams, sqs, sns, eventbridge]}
    - {on: [nsq], set: [groups.billing.workers=1]}

- scenario: late-ack
  covers: [timeouts, limit]
  runs:
    - {on: [rabbitmq-quorum, sqs, redis-streams]}
    - {on: [nsq], set: [groups.billing.ack_timeout=2s, groups.billing.handler.time=3s, groups.billing.dead_letter=null]}
    - {on: [jetstream], set: [groups.billing.dead_letter=null]}

- scenario: lock-expiry
  covers: [timeouts]
  runs:
    - {on: [kafka-share]}

- scenario: timeout-backoff
  covers: [timeouts, retries]
  runs:
    - {on: [jetstream]}

- scenario: channel-timeout
  covers: [timeouts]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum]}

- scenario: renewal
  covers: [timeouts]
  runs:
    - {on: [jetstream, nsq, redis-streams, kafka-share, sqs, sqs-fifo]}

- scenario: timeout-in-buffer
  covers: [timeouts]
  runs:
    - {on: [jetstream, redis-streams]}

- scenario: crash
  covers: [crash]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum, rabbitmq-stream, pulsar], order: total}
    - {on: [jetstream, nsq, redis-streams, kafka-share, sqs, sqs-fifo, sns, eventbridge], set: [groups.billing.ack_timeout=3s]}
    - {on: [kafka], set: ["groups.billing.native={session.timeout.ms: 2000}"], order: total}
    - {on: [google-pubsub]}

- scenario: takeover
  covers: [crash]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum], set: [groups.billing.ordered=true], split: 0, order: total}
    - {on: [rabbitmq-stream], set: [groups.billing.prefetch=null], split: 0, order: total}

- scenario: crash-counts
  covers: [crash, limit, dead letters]
  runs:
    - {on: [rabbitmq-quorum]}
    - {on: [jetstream, nsq, redis-streams, sqs], set: [groups.billing.ack_timeout=2s]}
    - {on: [kafka], set: ["groups.billing.native={session.timeout.ms: 2000}"]}

- scenario: crash-with-buffer
  covers: [crash]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum], order: total}
    - {on: [pulsar], set: [groups.billing.prefetch=null], order: total}
    - {on: [jetstream, nsq, redis-streams, kafka-share, sqs], set: [groups.billing.ack_timeout=3s]}

- scenario: crash-auto-ack
  covers: [crash]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum, jetstream, redis-streams], order: total}
    - {on: [nats, redis-pubsub], set: [groups.billing.ack=null], order: total}
    - {on: [redis-list], order: total}

- scenario: crash-unclaimed
  covers: [crash]
  runs:
    - {on: [redis-streams], order: total}

- scenario: while-away
  covers: [crash]
  runs:
    - {on: [nats, redis-pubsub, jetstream, rabbitmq, redis-streams, pulsar], order: total}

- scenario: late-group
  covers: [start]
  runs:
    - {on: [nats, jetstream, nsq, rabbitmq, rabbitmq-stream, redis-streams, kafka, pulsar, sns, eventbridge, google-pubsub]}

- scenario: replay
  covers: [start]
  runs:
    - {on: [jetstream, rabbitmq-stream, redis-streams, kafka, kafka-share], order: total}

- scenario: first-channel
  covers: [start]
  runs:
    - {on: [nsq]}

- scenario: full-queue
  covers: [bounds, dead letters]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum], order: total}

- scenario: full-queue-refuses
  covers: [bounds]
  runs:
    - {on: [rabbitmq], order: total}

- scenario: full-stream
  covers: [bounds]
  runs:
    - {on: [jetstream, redis-streams], order: total}

- scenario: expiry
  covers: [expiry, dead letters]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum], order: total}

- scenario: priorities
  covers: [order]
  runs:
    - {on: [rabbitmq], order: total}
    - {on: [rabbitmq-quorum], set: [groups.billing.priorities=null], order: total}

- scenario: starvation
  covers: [order]
  runs:
    - {on: [rabbitmq], order: total}
    - {on: [rabbitmq-quorum], set: [groups.billing.priorities=null], order: total}

- scenario: delay
  covers: [order]
  runs:
    - {on: [nsq, sqs], order: total}
    - {on: [pulsar], set: [groups.billing.subscription=shared], order: total}

# SQS accepts a duplicate like any other message, so only its absence shows.
- scenario: deduplication
  covers: [deduplication]
  runs:
    - {on: [jetstream], order: total}
    - {on: [sqs-fifo], order: total, omit: [deduplicated, unrouted]}

- scenario: concurrency
  covers: [split]
  runs:
    - {on: [nats, redis-pubsub, rabbitmq, rabbitmq-quorum, jetstream, redis-streams, pulsar, google-pubsub]}
    - {on: [nsq, kafka-share, sqs, sns, eventbridge], set: [groups.billing.prefetch=3]}

- scenario: oversized
  covers: [bounds]
  runs:
    - {on: [nats, jetstream, kafka, kafka-share]}

- scenario: backoff-nak-delay
  covers: [retries]
  runs:
    - {on: [jetstream]}

# The group's lag says nothing here, as it never commits.
- scenario: latest-no-commit
  covers: [start, crash]
  runs:
    - {on: [kafka], only: [billing.acked, billing.runs]}

- scenario: share-window
  covers: [bounds]
  runs:
    - {on: [kafka-share], only: [billing.acked]}

- scenario: retention
  covers: [retention]
  runs:
    - {on: [jetstream, kafka, kafka-share, redis-streams], order: total}
    - {on: [rabbitmq-stream], set: ["producers.*.size=2KB"], order: total}

- scenario: retention-reset
  covers: [retention, start]
  runs:
    - {on: [kafka], order: total}

- scenario: rewind
  covers: [rewind]
  runs:
    # Share groups gave no steady result, as departures.yaml says.
    - {on: [jetstream, kafka, redis-streams, rabbitmq-stream], order: total}
    - {on: [pulsar], set: [topics.orders.retention=1h], order: total}

- scenario: rewind-forward
  covers: [rewind]
  runs:
    - {on: [jetstream, kafka, redis-streams, pulsar], order: total}

- scenario: redrive
  covers: [redrive]
  runs:
    - {on: [rabbitmq-quorum], order: total}
    - {on: [rabbitmq], set: [groups.billing.max_deliveries=null, groups.billing.on_failure=reject, "groups.billing.handler.fail_first={2: 1}"], order: total}
    - {on: [sqs], set: ["groups.billing.retry={delay: 1s}", events.1.at=5s]}

- scenario: pipeline
  covers: [pipeline]
  runs:
    - on: [nats, jetstream, rabbitmq, rabbitmq-quorum, rabbitmq-stream, redis-streams, redis-pubsub, redis-list, kafka, kafka-share, pulsar, sqs-fifo]
      order: total
    - on: [nsq, sqs, sns, eventbridge, google-pubsub]

- scenario: pipeline-duplicates
  covers: [pipeline, timeouts]
  runs:
    - {on: [jetstream, redis-streams]}

- scenario: exchange-binding
  covers: [filters]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum], order: total}

- scenario: dead-letter-topic
  covers: [dead letters, dead-letter topic]
  runs:
    - {on: [rabbitmq-quorum, kafka]}
    - {on: [rabbitmq, jetstream, nsq, redis-streams], set: [groups.billing.max_deliveries=null, groups.billing.on_failure=reject]}
    # Pulsar's client takes a second or so to create its dead-letter producer.
    - {on: [pulsar], set: [groups.billing.subscription=shared, "groups.billing.retry={delay: 300ms}"], omit: [last_run_ms]}
    - {on: [sqs, sqs-fifo], set: [groups.billing.prefetch=1, "groups.billing.retry={delay: 1s}"]}

- scenario: dead-letter-queue-full
  covers: [dead letters, bounds]
  runs:
    - {on: [rabbitmq], order: total}

# The harness cannot tell a message that came back from its first copy.
- scenario: retry-queue
  covers: [dead-letter topic, expiry]
  runs:
    - {on: [rabbitmq, rabbitmq-quorum], only: [billing.acked, billing.runs, billing.failures, wait.held]}

- scenario: restart
  covers: [restart]
  runs:
    - {on: [nats, redis-pubsub, jetstream, rabbitmq, rabbitmq-quorum, rabbitmq-stream, kafka, kafka-share], order: total}
    - {on: [redis-streams], set: ["topics=[{name: orders, native: {appendonly: 'yes'}}]"], order: total}
    - {on: [nsq]}
    - on: [pulsar]
      set: [producers.1.count=10]
      differs: >-
        Pulsar stores a subscription's position at most once a second (`managedLedgerDefaultMarkDeleteRateLimit`), and writes
        the rest later. A broker that is killed before then delivers those acknowledged messages again. The simulator
        stores each acknowledgement at once, so it shows too few duplicates. No message was lost on either side.
    - {on: [redis-list], set: ["topics=[{name: orders, native: {appendonly: 'yes'}}]"], order: total}

- scenario: restart-in-memory
  covers: [memory-storage]
  runs:
    - {on: [redis-streams], only: [billing.acked, billing.deliveries]}
    - on: [jetstream]
      set: ["topics.orders.native={Storage: memory}"]
      only: [billing.acked, billing.deliveries]

id: rabbitmq-stream
name: RabbitMQ streams
order: 52
version: "4.2"
variant_of: rabbitmq
settings_from: rabbitmq
without: [ack_timeout, dead_letter_subject, ttl, message_ttl, max_length, overflow, priorities, priority, ordered, ephemeral, storage]
glyph: "M2 10l3-3 3 3-3 3zM11 6h11v8H11zM16.5 6v8M13.5 21l3-3.5 3 3.5"

card:
  summary: "A replicated log inside RabbitMQ, which any number of readers can read from any point."
  picture: "A ledger in the sorting office. Mail is copied into it, and each reader keeps a bookmark."
  use: "You run RabbitMQ already and need replay, wide fan-out or a very long backlog."
  avoid: "Workers that compete for jobs, or anything that needs requeues, expiry, priorities or dead letters."

terms:
  topic: "stream"
  group: "named consumer"
  ack: "stored offset"
  nack: "none"
  backlog: "offset lag"

concepts:
  publish_to: {text: "A stream, directly or through an exchange", source: streams}
  group: {text: "Consumers that share a name, with single active consumer on", source: streams}
  workers: {text: "One active consumer for each stream; the rest stand by", source: streams}
  parallelism: {text: "The number of streams in a super stream", source: streams}
  order_unit: {text: "A stream", source: streams}
  backlog: {text: "In the shared stream; a reader stores only an offset", source: streams}
  fan_out: {text: "Every reader reads the same stream", source: streams}
  push_or_pull: {text: "Push, against credit", source: streams}
  retry: {text: "Your code: try again in place, or republish", source: streams}
  isolation: {text: "Own offset; shared disk and retention", source: streams}

dimensions:
  core_idea: {text: "A replicated log, with an offset per reader", source: streams}
  order: {text: "Strict within a stream", source: streams}
  idle_workers: {text: "Yes: those beyond the number of streams", source: streams}
  push_or_pull: {text: "Push, against credit; over AMQP a prefetch is required", source: streams}
  backpressure: {text: "Lag does not slow producers. Retention deletes unread segments", source: streams}
  partition: {text: "One stream of a super stream", source: streams}
  scaling: {text: "Split into a super stream, with one active consumer a partition", source: streams}
  replay: {text: "Yes: attach at any retained offset or time", source: streams}
  abandoned_group: {text: "Nearly free: at most a stored offset", source: streams}

features:
  model: {text: "Log; partitioned as a super stream", source: streams}
  order: {text: "Per stream", source: streams}
  guarantees: {text: "At least once, if the offset is stored after the work", source: streams}
  retention: {text: "By age or size, a segment at a time; {{retention}} by default", source: streams}
  replay: {text: "From any retained offset or time", source: streams}
  hosted: {text: "Not on Amazon MQ; ask any other host", source: amazon_mq}
  protocol: {text: "The stream protocol; AMQP 0-9-1 and 1.0 with fewer features", source: protocols}
  durability: {text: "On a majority of replicas before the confirm, with no fsync", source: streams}
  routing: {text: "Exchanges on the way in; Bloom filters, or AMQP 1.0 expressions, on the way out", source: filtering}
  dead_letters: {text: "None", source: streams}
  dedup: {text: "By producer name and a rising publishing id; opt-in", source: streams}
  expiry: {text: "Stream retention only", source: streams}
  delay: {text: "None", source: streams}
  priority: {text: "None", source: streams}
  monitoring: {text: "Each reader's offset lag; disk use", source: tool}

traits:
  durable: {answer: "yes", text: "Replicated, and kept whether read or not", source: streams}
  replay: {answer: "yes", text: "Attach at any retained offset or time", source: streams}
  key_order: {answer: "yes", text: "With a super stream and single active consumer", source: streams}
  message_retry: {answer: "no", text: "A message retried in place holds up its stream", source: streams}
  dead_letters: {answer: "no", text: "Your code republishes failures", source: streams}
  fan_out: {answer: "yes", text: "Readers share one stored copy", source: streams}
  routing: {answer: "yes", text: "Exchanges, and filters for each reader", source: filtering}
  delay: {answer: "no", text: "No delayed delivery", source: streams}
  priority: {answer: "no", text: "No priorities", source: streams}
  managed: {answer: "partly", text: "Depends on the host; Amazon MQ has no streams", source: amazon_mq, unconfirmed: true}

settings:
  partitions: {label: "Streams in a super stream", name: "partitions", type: count, value: "1", scope: topic, source: streams,
    note: "A plain stream is one partition."}
  retention: {label: "Retention", name: "x-max-age", type: duration, value: "unlimited", scope: topic, unit: s, source: streams,
    note: "Whole segments are deleted, read or not. The broker takes a number and a unit, such as `7D`."}
  start_from: {label: "Where a new reader starts", name: "x-stream-offset", type: choice, value: "next", choices: {first: earliest, next: latest}, source: streams,
    note: "Also `last`, an offset, a timestamp or an interval."}
  prefetch: {label: "Prefetch", name: "prefetch_count", type: count, source: streams,
    note: "Required over AMQP 0-9-1, where an ack only grants more credit."}
  retry_delay: {label: "Retry delay", type: duration, by: application, source: streams,
    note: "Nothing is requeued: your code waits, then tries again."}
  max_deliveries: {label: "Limit on tries", type: count, by: application, source: streams,
    note: "A stream counts nothing."}
  dead_letter: {label: "Dead-letter queue", type: text, by: application, source: streams,
    note: "Your code publishes the message elsewhere, then moves past it."}
  replicas: {label: "Replicas", name: "x-initial-cluster-size", type: count, source: streams,
    note: "By default a stream has a replica on every node."}

facts:
  segment_size: {label: "Segment size", name: "x-stream-max-segment-size-bytes", type: size, value: "500MB", source: streams, not_modelled: retention-loss,
    note: "Fixed when the stream is declared."}
  max_bytes: {label: "Largest stream", name: "x-max-length-bytes", type: text, value: "unlimited", source: streams, not_modelled: never}
  filter_size: {label: "Bloom filter per chunk", name: "x-stream-filter-size-bytes", type: size, value: "16B", source: streams, not_modelled: never,
    note: "It lets some unwanted messages through, so the reader must filter too."}
  offset_tracking: {label: "Offsets stored by the broker", type: text, value: "stream protocol only", source: streams, not_modelled: crash}
  fsync: {label: "Flush to disk", type: text, value: "left to the operating system", source: streams, scenario: rules/rabbitmq-power-cut}
  confirm: {label: "A confirm means", type: text, value: "a majority of replicas has it", source: streams, scenario: rules/rabbitmq-stream-failover}
  dedup_rule: {label: "Deduplication drops", type: text, value: "any id at or below the highest seen", source: streams, scenario: rules/rabbitmq-stream-resend,
    note: "For each producer name, which only one producer may use at a time."}
  super_streams_since: {label: "Super streams since", type: text, value: "3.11", source: streams, not_modelled: never}
  kill_failover: {label: "Election after the leader's process dies", type: duration, value: "300ms", source: streams, scenario: rules/rabbitmq-stream-failover, unconfirmed: true,
    note: "The documentation gives no figure. The simulator uses that of quorum queues."}
  silent_failover: {label: "Election after the leader falls silent", type: duration, value: "10s", source: streams, scenario: rules/rabbitmq-stream-failover, unconfirmed: true,
    note: "The documentation gives no figure. The simulator uses that of quorum queues."}

traps:
  - {text: "Two consumers of a stream each get every message. Sharing work takes a super stream and single active consumer, over the stream protocol.", source: streams, scenario: rules/rabbitmq-stream-readers}
  - {text: "Over AMQP an ack stores nothing. A reader that reconnects starts at `{{start_from}}` and skips what it missed, unless it kept its own offset.", source: streams, not_modelled: crash}
  - {text: "Retention is {{retention}} by default, and reading deletes nothing. Set an age or a size before the disk fills.", source: streams, scenario: rules/rabbitmq-stream-readers}

sources:
  streams: {title: "RabbitMQ documentation: Streams", url: "https://www.rabbitmq.com/docs/4.2/streams", version: "4.2"}
  filtering: {title: "RabbitMQ documentation: Stream Filtering", url: "https://www.rabbitmq.com/docs/4.2/stream-filtering", version: "4.2"}
  tool: {title: "RabbitMQ manual page: rabbitmq-streams", url: "https://www.rabbitmq.com/docs/4.2/man/rabbitmq-streams.8", version: "4.2"}
  amazon_mq: {title: "Amazon MQ for RabbitMQ best practices", url: "https://docs.aws.amazon.com/amazon-mq/latest/developer-guide/best-practices-rabbitmq.html", version: "undated"}

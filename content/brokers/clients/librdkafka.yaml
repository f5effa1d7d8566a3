id: librdkafka
name: librdkafka
order: 20
version: "2.15"
brokers: [kafka]
syntax: properties

settings:
  ack: {label: "Automatic commit", name: "enable.auto.commit", type: choice, value: "true", choices: {"true": auto, "false": manual}, source: config,
    note: "A background thread commits the stored offsets, whatever your handler is doing."}
  offset_store: {label: "Store an offset as the record is handed over", name: "enable.auto.offset.store", type: bool, value: "true", source: config,
    note: "Turn it off, and store each offset yourself once its work is done."}
  commit: {label: "When your code commits", type: choice, value: "record", choices: {batch: batch, record: record}, source: config,
    note: "With automatic commits off, the usual loop commits each record."}
  commit_interval: {label: "Automatic commit interval", name: "auto.commit.interval.ms", type: duration, value: "5s", unit: ms, source: config}
  prefetch: {label: "Records per poll", type: count, value: "1", source: config,
    note: "`poll` returns one record. A scenario's `prefetch` stands for a call that consumes several."}
  ack_timeout: {label: "Longest gap between polls", name: "max.poll.interval.ms", type: duration, value: "5m", max: 24h, unit: ms, source: config,
    note: "With the classic protocol it may not be below the session timeout."}
  session_timeout: {label: "Session timeout", name: "session.timeout.ms", type: duration, value: "45s", min: 6s, max: 30m, unit: ms, source: config}
  start_from: {label: "Where a new group starts", name: "auto.offset.reset", type: choice, value: "largest", source: config,
    choices: {earliest: earliest, smallest: earliest, beginning: earliest, latest: latest, largest: latest, end: latest}}
  assignor: {label: "Assignor", name: "partition.assignment.strategy", type: choice, value: "range", choices: {range: range, roundrobin: round-robin, cooperative-sticky: cooperative}, source: config}
  isolation: {label: "What consumers see of transactions", name: "isolation.level", type: choice, value: "read_committed", choices: {read_committed: read_committed, read_uncommitted: read_uncommitted}, source: config,
    note: "The Java client's default is the other one."}
  idempotent: {label: "Idempotent producer", name: "enable.idempotence", type: bool, value: "false", scope: producer, source: config, note: "In the Java client it is on."}
  delivery_timeout: {label: "Time a producer keeps trying", name: "message.timeout.ms", also: [delivery.timeout.ms], type: duration, value: "5m", unit: ms, zero: unlimited, scope: producer, source: config}

facts:
  key_hash: {label: "Key to partition", name: "partitioner", type: text, value: "CRC32", source: config, scenario: clients/librdkafka-keys,
    note: "Set `murmur2_random` to agree with the Java client."}

traps:
  - {text: "An offset is stored as its record is handed to you, and committed within {{commit_interval}}. A worker that dies in a long handler loses that record.", source: config, scenario: clients/librdkafka-killed}
  - {text: "A record whose handler fails has had its offset stored already, so it is passed over.", source: config, scenario: clients/librdkafka-failure}
  - {text: "One record that takes longer than {{ack_timeout}} has the consumer evicted, though heartbeats go on in the background.", source: config, scenario: clients/librdkafka-slow}
  - {text: "The producer is not idempotent by default, so a resend can store a record twice.", source: config, scenario: clients/librdkafka-resend}

sources:
  config: {title: "librdkafka: configuration properties", url: "https://github.com/confluentinc/librdkafka/blob/v2.15.0/CONFIGURATION.md", version: "2.15.0"}

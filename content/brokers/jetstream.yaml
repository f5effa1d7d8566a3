id: jetstream
name: JetStream
order: 40
version: "2.15"
colour: {light: "#0a7268", dark: "#52cdbd"}
glyph: "M5 6a10 10 0 0 1 14 0M8.5 9.5a5 5 0 0 1 7 0M3 14h18v7H3zM9 14v7M15 14v7"

card:
  summary: "The storage layer of NATS: streams record subjects, and consumers track each message's acknowledgement."
  picture: "A recorder on the radio. Each listener has a place in the tape, and a list of the parts to hear again."
  use: "You want replay, subject filters and a retry for each message, from one small server."
  avoid: "You need order per key across many workers, or a dead-letter queue, without building them yourself."

terms:
  message: "message"
  topic: "stream"
  group: "consumer"
  worker: "client"
  key: "subject token"
  ack: "ack"
  nack: "nak"
  backlog: "pending messages"

concepts:
  publish_to: {text: "A subject that a stream records", source: streams}
  group: {text: "A durable consumer", source: consumers}
  workers: {text: "Clients that pull from the same consumer", source: consumers}
  parallelism: {text: "`MaxAckPending`: {{max_in_flight}} over all workers", source: consumers}
  order_unit: {text: "The stream, for first deliveries", source: consumers}
  backlog: {text: "In the shared stream; a consumer stores its place and what is unacknowledged", source: consumers}
  fan_out: {text: "Every consumer reads the same stream, through its filter", source: consumers}
  push_or_pull: {text: "Pull; push consumers also exist", source: consumers}
  retry: {text: "A nak, or `AckWait` running out, brings back that message", source: consumers}
  isolation: {text: "Own state; shared stream limits", source: streams}

dimensions:
  core_idea: {text: "A log of subjects, acknowledged message by message", source: consumers}
  order: {text: "Stored in order. Handled in order only with `MaxAckPending` at 1", source: consumers}
  idle_workers: {text: "No, unless one worker's pull takes all there is", source: consumers}
  push_or_pull: {text: "Pull; nats.go buffers {{prefetch}} messages", source: pull}
  backpressure: {text: "`MaxAckPending` protects workers. A full stream drops its oldest, or refuses publishes", source: streams}
  partition: {text: "None built in; map subjects to numbered buckets, with a consumer each", source: mapping}
  scaling: {text: "Add workers freely; split subjects over streams for more writes", source: consumers}
  replay: {text: "Yes, under limits retention: start a consumer at a sequence or time", source: consumers}
  abandoned_group: {text: "Nearly free under limits retention; under interest it pins messages. Delete it, or set `InactiveThreshold`", source: streams}

features:
  model: {text: "Log, or work queue, with an acknowledgement per message", source: streams}
  order: {text: "Per stream; redeliveries and parallel workers break it", source: consumers}
  guarantees: {text: "At least once, with deduplicated publishes and confirmed acks", source: deep_dive}
  retention: {text: "By age, count or size (all unlimited by default); or until acknowledged", source: streams}
  replay: {text: "From any retained sequence or time", source: consumers}
  size: {text: "{{max_size}}, adjustable", source: server_const}
  tenancy: {text: "Accounts, each with its own subjects and streams", source: security}
  geo_replication: {text: "Asynchronous mirrors and sources", source: streams}
  upkeep: {text: "Moderate: one binary, with disks and a quorum to look after", source: overview}
  hosted: {text: "Synadia Cloud", source: infrastructure}
  protocol: {text: "The NATS protocol; MQTT 3.1.1", source: mqtt}
  durability: {text: "Files, on up to {{max_replicas}} replicas; fsync every {{sync_interval}}", source: overview}
  routing: {text: "Subject filters: `*` is one token, and a final `>` one or more", source: consumers}
  dead_letters: {text: "None. At `MaxDeliver` an advisory is sent, and the message stays in the stream", source: consumers}
  dedup: {text: "By `Nats-Msg-Id`, within {{dedup_window}}", source: deep_dive}
  expiry: {text: "`MaxAge` for the stream; `Nats-TTL` for a message, once enabled", source: headers}
  delay: {text: "`Nats-Schedule`, once enabled; a nak can carry a delay", source: headers}
  priority: {text: "None for messages; use a subject and a consumer per class", source: consumers}
  monitoring: {text: "Pending, ack-pending and redelivered counts; `MAX_DELIVERIES` advisories", source: server_consumer}

traits:
  durable: {answer: "yes", text: "Streams are on disk by default", source: streams}
  replay: {answer: "yes", text: "From a sequence or time, under limits retention", source: consumers}
  key_order: {answer: "partly", text: "Only by hashing subjects into buckets, with a serial consumer each", source: mapping}
  message_retry: {answer: "yes", text: "A nak brings back one message, after any delay", source: consumers}
  dead_letters: {answer: "no", text: "An advisory only; you build the queue", source: consumers}
  fan_out: {answer: "yes", text: "Consumers share one stored copy", source: consumers}
  routing: {answer: "yes", text: "Subject filters", source: consumers}
  delay: {answer: "yes", text: "Message schedules, since 2.12", source: headers}
  priority: {answer: "no", text: "No message priorities", source: consumers}
  managed: {answer: "partly", text: "Hosted by Synadia", source: infrastructure}
  self_hosted: {answer: "yes", text: "Open source; one binary", source: infrastructure}

settings:
  max_size: {label: "Largest message", name: "max_payload", type: size, value: "1MiB", scope: topic, source: server_const,
    note: "A stream can set a lower `MaxMsgSize`."}
  policy: {label: "Retention policy", name: "Retention", type: choice, value: "limits", scope: topic, choices: {limits: limits, interest: interest, workqueue: workqueue}, source: streams,
    note: "`limits` keeps messages after they are acknowledged. `interest` deletes one when all matching consumers have acknowledged it, and `workqueue` when its only consumer has."}
  storage: {label: "Storage", name: "Storage", type: choice, value: "file", scope: topic, choices: {file: disk, memory: memory}, source: streams}
  retention: {label: "Longest a message is kept", name: "MaxAge", type: duration, zero: unlimited, value: "unlimited", scope: topic, unit: ns, source: streams,
    note: "Applies under every policy, to unread messages too."}
  max_length: {label: "Most messages in a stream", name: "MaxMsgs", type: count, zero: unlimited, value: "unlimited", scope: topic, source: streams}
  overflow: {label: "When the stream is full", name: "Discard", type: choice, value: "old", scope: topic, choices: {old: drop-head, new: reject-publish}, source: streams,
    note: "`old` deletes the oldest message, read or not. `new` refuses the publish."}
  dedup_window: {label: "Deduplication window", name: "Duplicates", type: duration, also: [duplicate_window], zero: default, value: "2m", scope: topic, unit: ns, source: server_stream,
    note: "Applies to messages with a `Nats-Msg-Id` header. Never longer than `MaxAge`."}
  filter: {label: "Subject filter", name: "FilterSubject", type: text, source: consumers,
    note: "`FilterSubjects` takes several. On a work queue, consumers' filters may not overlap."}
  start_from: {label: "Where a new consumer starts", name: "DeliverPolicy", type: choice, value: "all", choices: {all: earliest, new: latest}, source: consumers}
  ack: {label: "Acknowledgement policy", name: "AckPolicy", type: choice, value: "explicit", choices: {explicit: manual, none: auto}, source: consumers,
    note: "The default in the documentation and in the `jetstream` package of nats.go. The server itself takes a missing policy as `none`, so always set it."}
  prefetch: {label: "Client buffer", name: "PullMaxMessages", type: count, value: "500", by: client, source: pull,
    note: "The default of `Consume` and `Messages` in nats.go. `AckWait` runs for all that it holds."}
  max_in_flight: {label: "Unacknowledged messages per consumer", name: "MaxAckPending", type: count, zero: default, value: "1000", source: consumers,
    note: "Shared by all workers. A message waiting to be retried keeps its slot."}
  ack_timeout: {label: "Acknowledgement timeout", name: "AckWait", type: duration, zero: default, value: "30s", unit: ns, source: server_consumer,
    note: "Runs from the delivery. A late ack still counts."}
  backoff: {label: "Timeout for each attempt", name: "BackOff", type: durations, unit: ns, source: consumers,
    note: "Replaces `AckWait`, and its last value repeats. It does not delay a nak."}
  extend: {label: "Timeout renewal", name: "InProgress", type: bool, value: "false", by: client, source: deep_dive,
    note: "Your handler must call it; each call restarts `AckWait`."}
  retry_delay: {label: "Retry delay", name: "NakWithDelay", type: duration, by: client, unit: ns, source: consumers,
    note: "A plain nak redelivers at once."}
  max_deliveries: {label: "Limit on deliveries", name: "MaxDeliver", type: count, zero: unlimited, value: "unlimited", source: consumers,
    note: "Counts every delivery, the first included. At the limit the message stays in the stream."}
  dead_letter: {label: "Dead-letter stream", type: text, by: application, source: consumers,
    note: "Your code republishes on the last delivery, or acts on the advisory."}
  ephemeral: {label: "Ephemeral consumer", name: "ephemeral", type: bool, value: "false", source: consumers,
    note: "A consumer without a `Durable` name."}
  idle_expiry: {label: "Idle time before deletion", name: "InactiveThreshold", type: duration, zero: default, value: "5s", unit: ns, source: server_consumer,
    note: "The default for ephemeral consumers. Durable ones stay unless it is set."}
  message_ttl: {label: "Time to live of a message", name: "Nats-TTL", type: duration, scope: producer, source: headers,
    note: "Since 2.11. The stream needs `AllowMsgTTL`."}
  confirm: {label: "Acknowledgement of a publish", type: choice, value: "all", choices: {all: all, none: none}, scope: producer, by: client, source: streams,
    note: "The JetStream publish call waits until a majority of the replicas has the message. A plain NATS publish waits for nothing."}
  request_timeout: {label: "Wait for that acknowledgement", type: duration, value: "5s", scope: producer, by: client, source: client_api}
  idempotent: {label: "An id on each message, by which a resend is recognised", name: "Nats-Msg-Id", type: bool, value: "false", scope: producer, by: client, source: headers}

facts:
  scale_target: {label: "Backlog for each worker, in KEDA", name: "lagThreshold", type: count, value: "10", source: keda, scenario: rules/keda-defaults}
  scale_in_flight: {label: "KEDA counts messages in flight", type: bool, value: "true", source: keda, scenario: rules/keda-defaults}
  sync_interval: {label: "Time between fsyncs", name: "sync_interval", type: duration, value: "2m", choices: {always: "0s"}, sets: sync_interval, scope: topic, source: overview, scenario: rules/jetstream-power-cut,
    note: "A publish is acknowledged before it. `always` syncs each message first."}
  replicas: {label: "Replicas", name: "Replicas", also: [num_replicas], type: count, value: "1", max: "5", zero: default, sets: replicas, scope: topic, source: server_stream, scenario: rules/jetstream-power-cut}
  max_replicas: {label: "Most replicas", type: count, value: "5", source: streams, scenario: rules/jetstream-replica-limit}
  max_bytes: {label: "Largest stream", name: "MaxBytes", type: text, value: "unlimited", source: server_stream, not_modelled: never,
    note: "The server's and the account's storage limits still apply."}
  max_waiting: {label: "Pull requests waiting on a consumer", name: "MaxWaiting", type: count, value: "512", source: server_consumer, not_modelled: workers-over}
  max_consumers: {label: "Consumers on a stream", name: "default_max_consumers", type: count, value: "1000", source: server_api, not_modelled: too-many-groups,
    note: "Unless the stream or its account sets a limit of its own."}
  advisory: {label: "Advisory at the delivery limit", type: text, value: "MAX_DELIVERIES", source: server_api, not_modelled: never,
    note: "Published on `$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES`, followed by the stream's and the consumer's names. It carries the sequence number, not the body."}
  schedules_since: {label: "Delayed messages since", name: "AllowMsgSchedules", type: text, value: "2.12", source: streams, not_modelled: never}
  election: {label: "Election after the leader is lost", type: duration, value: "6s", source: raft, scenario: rules/jetstream-election,
    note: "Each follower waits a random 4 to 9 s. Publishes fail at once meanwhile."}
  lost_quorum: {label: "Time until a leader without a majority steps down", type: duration, value: "10s", source: raft, scenario: rules/jetstream-no-majority}
  ack_flush: {label: "Time that a consumer's acks may be in memory only", type: duration, value: "100ms", source: filestore, scenario: rules/jetstream-forgotten-acks,
    note: "With one replica, a crash forgets them and those messages come again."}

traps:
  - {text: "`MaxDeliver` is not a dead-letter queue. The message stays in the stream, even in a work queue, while the consumer shows nothing left to do.", source: streams, scenario: stuck/jetstream-max-deliver-broken}
  - {text: "`AckWait` ({{ack_timeout}}) runs while a message waits in the client's buffer of {{prefetch}}. With slow handlers, messages are redelivered before they have been started.", source: pull, scenario: handled-twice/jetstream-ack-wait-in-buffer-broken}
  - {text: "`BackOff` spaces out timeouts only. A plain nak comes back at once, so a short outage can use up every delivery.", source: consumers, scenario: rules/jetstream-plain-nak}
  - {text: "Under interest retention, a message published before any consumer exists is deleted at once.", source: streams, scenario: rules/jetstream-interest}
  - {text: "A publish is acknowledged before fsync, which runs every {{sync_interval}}. With one replica, a power cut can lose acknowledged messages.", source: overview, scenario: rules/jetstream-power-cut}
  - {text: "A plain NATS publish to a stream's subject gets no acknowledgement. Use the JetStream publish call, and check its reply.", source: streams, scenario: rules/jetstream-plain-publish}

sources:
  keda: {title: "KEDA: nats_jetstream_scaler.go", url: "https://github.com/kedacore/keda/blob/v2.20.2/pkg/scalers/nats_jetstream_scaler.go", version: "2.20.2"}
  overview: {title: "NATS documentation: JetStream", url: "https://docs.nats.io/nats-concepts/jetstream", version: "June 2026"}
  streams: {title: "NATS documentation: Streams", url: "https://docs.nats.io/nats-concepts/jetstream/streams", version: "June 2026"}
  consumers: {title: "NATS documentation: Consumers", url: "https://docs.nats.io/nats-concepts/jetstream/consumers", version: "June 2026"}
  headers: {title: "NATS documentation: Headers", url: "https://docs.nats.io/nats-concepts/jetstream/headers", version: "June 2026"}
  deep_dive: {title: "NATS documentation: JetStream Model Deep Dive", url: "https://docs.nats.io/using-nats/developer/develop_jetstream/model_deep_dive", version: "June 2026"}
  mapping: {title: "NATS documentation: Subject Mapping and Partitioning", url: "https://docs.nats.io/nats-concepts/subject_mapping", version: "June 2026"}
  security: {title: "NATS documentation: Security", url: "https://docs.nats.io/nats-concepts/security", version: "June 2026"}
  infrastructure: {title: "NATS documentation: Service Infrastructure", url: "https://docs.nats.io/nats-concepts/service_infrastructure", version: "June 2026"}
  server_const: {title: "nats-server const.go", url: "https://github.com/nats-io/nats-server/blob/v2.15.3/server/const.go", version: "2.15.3"}
  server_stream: {title: "nats-server stream.go", url: "https://github.com/nats-io/nats-server/blob/v2.15.3/server/stream.go", version: "2.15.3"}
  server_consumer: {title: "nats-server consumer.go", url: "https://github.com/nats-io/nats-server/blob/v2.15.3/server/consumer.go", version: "2.15.3"}
  server_api: {title: "nats-server jetstream_api.go", url: "https://github.com/nats-io/nats-server/blob/v2.15.3/server/jetstream_api.go", version: "2.15.3"}
  pull: {title: "nats.go jetstream/pull.go", url: "https://github.com/nats-io/nats.go/blob/v1.56.0/jetstream/pull.go", version: "1.56.0"}
  mqtt: {title: "NATS documentation: MQTT", url: "https://docs.nats.io/running-a-nats-service/configuration/mqtt", version: "June 2026"}
  raft: {title: "nats-server raft.go", url: "https://github.com/nats-io/nats-server/blob/v2.15.3/server/raft.go", version: "2.15.3"}
  filestore: {title: "nats-server filestore.go", url: "https://github.com/nats-io/nats-server/blob/v2.15.3/server/filestore.go", version: "2.15.3"}
  client_api: {title: "nats.go jetstream/jetstream.go", url: "https://github.com/nats-io/nats.go/blob/v1.56.0/jetstream/jetstream.go", version: "1.56.0"}

id: nats
name: NATS core
order: 30
version: "2.15"
colour: {light: "#0b6aa2", dark: "#6cc3f0"}
glyph: "M3 12a1 1 0 1 0 2 0a1 1 0 1 0-2 0M9 8a5.7 5.7 0 0 1 0 8M13 5.5a10 10 0 0 1 0 13M17 3a14 14 0 0 1 0 18"

card:
  summary: "A subject router that hands each message to whoever is listening now, and stores nothing."
  picture: "A radio. Tune in to the subjects you want; what was said while you were away is gone."
  use: "Request and reply between services, live telemetry, and signals that the next message makes obsolete."
  avoid: "Any message that must be handled even if its worker is down, slow or failing. Use JetStream for those."

terms:
  message: "message"
  topic: "subject"
  group: "queue group"
  worker: "subscriber"
  key: "subject token"
  ack: "none"
  nack: "none"
  backlog: "pending messages"

concepts:
  publish_to: {text: "A subject", source: subjects}
  group: {text: "A queue group, or a lone subscription", source: queue_groups}
  workers: {text: "Subscribers that give the same queue name", source: queue_groups}
  parallelism: {text: "The number of subscribers", source: queue_groups}
  order_unit: {text: "One publisher to one subscriber", source: faq}
  backlog: {text: "Only in connection and client buffers", source: slow}
  fan_out: {text: "A copy for each matching subscription or queue group", source: queue_groups}
  push_or_pull: {text: "Push, with no window", source: slow}
  retry: {text: "None; a requester can time out and ask again", source: core}
  isolation: {text: "A slow subscriber loses its own messages", source: slow}

dimensions:
  core_idea: {text: "Route by subject to those connected now", source: core}
  order: {text: "Per publisher; lost across the members of a queue group", source: faq}
  idle_workers: {text: "No: each message goes to a random member, busy or not", source: queue_groups}
  push_or_pull: {text: "Push, as fast as it is published", source: slow}
  backpressure: {text: "Next to none: the client drops messages, or the server cuts it off", source: slow}
  partition: {text: "None; a subject mapping can hash tokens into numbered subjects", source: mapping}
  scaling: {text: "Add members to the queue group, and servers to the cluster", source: queue_groups}
  replay: {text: "No", source: core}
  abandoned_group: {text: "Free: it ends with its last subscriber", source: queue_groups}

features:
  model: {text: "Publish and subscribe; request and reply", source: core}
  order: {text: "Per publisher", source: faq}
  guarantees: {text: "At most once", source: core}
  retention: {text: "None", source: core}
  replay: {text: "None", source: core}
  size: {text: "{{max_size}}, adjustable", source: server_const}
  tenancy: {text: "Accounts, each with its own subjects", source: security}
  geo_replication: {text: "Superclusters and leaf nodes route between regions", source: infrastructure}
  upkeep: {text: "Low: one binary, with no data to look after", source: infrastructure}
  hosted: {text: "Synadia Cloud", source: infrastructure}
  protocol: {text: "Its own text protocol over TCP", source: protocol}
  durability: {text: "None", source: core}
  routing: {text: "Subject wildcards: `*` is one token, and a final `>` one or more", source: subjects}
  dead_letters: {text: "None", source: core}
  dedup: {text: "None", source: core}
  expiry: {text: "None: nothing is stored", source: core}
  delay: {text: "None", source: core}
  priority: {text: "None", source: core}
  monitoring: {text: "Slow consumers on the server; dropped messages in each client", source: slow}

traits:
  durable: {answer: "no", text: "A message with no subscriber is gone", source: core}
  replay: {answer: "no", text: "Nothing is stored", source: core}
  key_order: {answer: "no", text: "A queue group picks a member at random", source: queue_groups}
  message_retry: {answer: "no", text: "No acknowledgements, so no retries", source: core}
  dead_letters: {answer: "no", text: "No dead letters", source: core}
  fan_out: {answer: "yes", text: "A copy for each subscription or queue group", source: queue_groups}
  routing: {answer: "yes", text: "Subject wildcards", source: subjects}
  delay: {answer: "no", text: "No delayed delivery", source: core}
  priority: {answer: "no", text: "No priorities", source: core}
  managed: {answer: "partly", text: "Hosted by Synadia", source: infrastructure}
  self_hosted: {answer: "yes", text: "Open source; one binary", source: infrastructure}

settings:
  max_size: {label: "Largest message", name: "max_payload", type: size, value: "1MiB", scope: topic, source: server_const}
  filter: {label: "Subject filter", name: "subject", type: text, source: subjects,
    note: "`*` matches one token. `>` matches one or more and comes last, so `orders.>` misses `orders`."}
  prefetch: {label: "Client buffer", name: "PendingMsgsLimit", type: count, value: "500000", by: client, source: client,
    note: "nats.go's default for each subscription; `SetPendingLimits` changes it. Past it, or past {{pending_bytes}}, the client drops new messages."}
  dead_letter: {label: "Dead-letter subject", type: text, by: application, source: core,
    note: "Your code republishes a failure, which is kept only if something is listening."}
  resend: {label: "Publishes are kept while the client reconnects", type: bool, value: "true", scope: producer, by: client, source: client}

facts:
  pending_bytes: {label: "Client buffer in bytes", name: "PendingBytesLimit", type: size, value: "64MiB", by: client, source: client, scenario: rules/nats-buffer-bytes}
  max_pending: {label: "Server buffer for a connection", name: "max_pending", type: size, value: "64MiB", source: server_const, not_modelled: backlog-bytes-over,
    note: "Past it the server closes the connection as a slow consumer."}
  write_deadline: {label: "Longest blocked write", name: "write_deadline", type: duration, value: "10s", source: server_const, not_modelled: stall-over}
  advised_payload: {label: "Largest advised `max_payload`", type: size, value: "8MiB", source: server_const, not_modelled: never,
    note: "The server warns above it."}
  max_connections: {label: "Connections to a server", name: "max_connections", type: count, value: "65536", source: server_const, not_modelled: too-many-workers}
  ping_interval: {label: "Ping interval", name: "ping_interval", type: duration, value: "2m", source: server_const, not_modelled: stall-over}
  ping_max: {label: "Unanswered pings allowed", name: "ping_max", type: count, value: "2", source: server_const, not_modelled: stall-over ping_interval}
  reconnect_buffer: {label: "Publishes buffered while reconnecting", name: "ReconnectBufSize", type: size, value: "8MiB", by: client, source: client, not_modelled: unsent-over}
  max_reconnects: {label: "Reconnect attempts", name: "MaxReconnect", type: count, value: "60", by: client, source: client, not_modelled: long-downtime,
    note: "For each server. After that nats.go closes the connection for good. A negative number keeps it trying."}

traps:
  - {text: "A publish succeeds whether or not anyone is subscribed. Messages sent while a lone subscriber restarts are lost, with no error at either end.", source: core, scenario: compare-restart}
  - {text: "A subscriber that falls behind loses messages. Its message callback is not told, and by default nats.go only prints a line to standard error. Set an error handler.", source: client, scenario: lost/nats-slow-consumer-broken}
  - {text: "A queue group is not a queue. It picks a member at random, so a stuck member goes on receiving its share.", source: queue_groups, scenario: rules/nats-stuck-member}
  - {text: "`orders.>` does not match `orders`, unlike RabbitMQ's `orders.#`.", source: subjects, scenario: rules/nats-wildcard}

sources:
  core: {title: "NATS documentation: Core NATS", url: "https://docs.nats.io/nats-concepts/core-nats", version: "June 2026"}
  subjects: {title: "NATS documentation: Subject-Based Messaging", url: "https://docs.nats.io/nats-concepts/subjects", version: "June 2026"}
  queue_groups: {title: "NATS documentation: Queue Groups", url: "https://docs.nats.io/nats-concepts/core-nats/queue", version: "June 2026"}
  slow: {title: "NATS documentation: Slow Consumers", url: "https://docs.nats.io/running-a-nats-service/nats_admin/slow_consumers", version: "June 2026"}
  mapping: {title: "NATS documentation: Subject Mapping and Partitioning", url: "https://docs.nats.io/nats-concepts/subject_mapping", version: "June 2026"}
  security: {title: "NATS documentation: Security", url: "https://docs.nats.io/nats-concepts/security", version: "June 2026"}
  infrastructure: {title: "NATS documentation: Service Infrastructure", url: "https://docs.nats.io/nats-concepts/service_infrastructure", version: "June 2026"}
  faq: {title: "NATS documentation: FAQ", url: "https://docs.nats.io/reference/faq", version: "June 2026"}
  server_const: {title: "nats-server const.go", url: "https://github.com/nats-io/nats-server/blob/v2.15.3/server/const.go", version: "2.15.3"}
  client: {title: "nats.go", url: "https://github.com/nats-io/nats.go/blob/v1.56.0/nats.go", version: "1.56.0"}
  protocol: {title: "NATS documentation: Client Protocol", url: "https://docs.nats.io/reference/reference-protocols/nats-protocol", version: "June 2026"}

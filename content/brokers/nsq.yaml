id: nsq
name: NSQ
order: 20
version: "1.3.0"
colour: {light: "#646a10", dark: "#c2c860"}
glyph: "M2 12h5M12 6.5H7v11h5M12 3.5h10v6H12zM12 14.5h10v6H12z"

card:
  summary: "Small, independent daemons that copy a topic into channels and push each copy to a ready worker."
  picture: "A photocopier with a tray for each department. Whoever has a free hand takes the next sheet."
  use: "Independent jobs and events, where simple operation matters more than order or surviving a lost machine."
  avoid: "You need order, replay, filters or replication, or cannot lose what was in memory at a crash."

terms:
  message: "message"
  topic: "topic"
  group: "channel"
  worker: "consumer"
  key: "none"
  ack: "FIN"
  nack: "REQ"
  backlog: "depth"

concepts:
  publish_to: {text: "A topic on one `nsqd`", source: design}
  group: {text: "A channel", source: design}
  workers: {text: "Consumers connected to the channel", source: design}
  parallelism: {text: "The sum of the workers' `RDY` counts", source: protocol}
  order_unit: {text: "None", source: guarantees}
  backlog: {text: "In each channel: memory first, then disk", source: design}
  fan_out: {text: "Each channel gets its own copy", source: design}
  push_or_pull: {text: "Push, within a `RDY` window", source: connection}
  retry: {text: "`REQ` or a timeout puts that message at the back", source: channel}
  isolation: {text: "Own queue; shared memory and disk", source: design}

dimensions:
  core_idea: {text: "A queue per channel, on daemons that share nothing", source: design}
  order: {text: "None: requeues, disk overflow and several daemons all reorder", source: guarantees}
  idle_workers: {text: "No: any ready worker may get the next message", source: design}
  push_or_pull: {text: "Push, while a worker holds fewer than its `RDY` count", source: connection}
  backpressure: {text: "`RDY` protects workers. Producers are not slowed; depth spills to disk", source: design}
  partition: {text: "None. Each `nsqd` holds what was published to it", source: design}
  scaling: {text: "Add workers freely; add an `nsqd` beside each producer", source: design}
  replay: {text: "No: a finished message is gone", source: design}
  abandoned_group: {text: "Keeps a copy of everything until the disk fills. Delete the channel, or name it `#ephemeral`", source: design}

features:
  model: {text: "A queue per channel", source: design}
  order: {text: "None", source: guarantees}
  guarantees: {text: "At least once, while the `nsqd` survives", source: guarantees}
  retention: {text: "Until finished, with no limit on age or size", source: design}
  replay: {text: "None; archive with `nsq_to_file`", source: design}
  size: {text: "{{max_size}}, adjustable", source: options}
  tenancy: {text: "One namespace; optional authorisation by an HTTP service of yours", source: nsqd}
  geo_replication: {text: "None", source: guarantees}
  upkeep: {text: "Low: one binary, with `nsqlookupd` for discovery", source: guarantees}
  hosted: {text: "None known", source: guarantees, unconfirmed: true}
  protocol: {text: "Its own protocol over TCP; HTTP for publishing", source: protocol}
  durability: {text: "Up to {{memory_queue}} messages a queue are in memory only. No replication", source: guarantees}
  routing: {text: "By topic name; no filters", source: design}
  dead_letters: {text: "None. go-nsq discards a message after {{max_deliveries}} tries", source: client}
  dedup: {text: "None", source: guarantees}
  expiry: {text: "None", source: protocol}
  delay: {text: "`DPUB` and `REQ`, up to {{max_delay}}, held in memory", source: protocol}
  priority: {text: "None; use a topic per class", source: protocol}
  monitoring: {text: "Depth, in-flight, requeue and timeout counts per channel", source: nsqd}

traits:
  durable: {answer: "partly", text: "Channels keep messages, but a crash loses those in memory", source: guarantees}
  replay: {answer: "no", text: "A finished message is gone", source: design}
  key_order: {answer: "no", text: "No keys and no order", source: guarantees}
  message_retry: {answer: "yes", text: "`REQ` brings back one message, at once or within {{max_delay}}", source: protocol}
  dead_letters: {answer: "no", text: "The client discards; your code must republish", source: client}
  fan_out: {answer: "yes", text: "A copy for each channel", source: design}
  routing: {answer: "no", text: "A channel gets all of its topic", source: design}
  delay: {answer: "partly", text: "Up to {{max_delay}}, in memory", source: protocol}
  priority: {answer: "no", text: "No priorities", source: protocol}
  managed: {answer: "no", text: "No hosted offer known", source: guarantees, unconfirmed: true}
  self_hosted: {answer: "yes", text: "Open source; one binary", source: guarantees}

settings:
  max_size: {label: "Largest message", name: "max-msg-size", type: size, value: "1MiB", scope: topic, source: options}
  prefetch: {label: "Messages in flight per worker", name: "MaxInFlight", type: count, value: "1", by: client, max: "2500", source: client_config,
    note: "go-nsq shares it out among its connections as `RDY` counts. It is a window: a slot frees when a message is finished, requeued or timed out."}
  ack_timeout: {label: "Message timeout", name: "msg-timeout", type: duration, zero: default, value: "60s", unit: ms, max: 15m, source: options,
    note: "Runs from the send. `nsqd` then requeues the message itself, and refuses a late `FIN` unless the same connection holds it again."}
  extend: {label: "Timeout renewal", name: "TOUCH", type: bool, value: "false", by: client, source: protocol,
    note: "Your handler must call it; go-nsq does not."}
  max_extension: {label: "Longest a message can be held", name: "max-msg-timeout", type: duration, value: "15m", unit: ms, source: options,
    note: "Counted from the delivery, however often it is touched."}
  retry_delay: {label: "Requeue delay", name: "DefaultRequeueDelay", type: duration, value: "90s", by: client, unit: ms, max: 1h, source: client_config,
    note: "Multiplied by the number of attempts so far."}
  retry_max_delay: {label: "Longest requeue delay", name: "MaxRequeueDelay", type: duration, value: "15m", by: client, unit: ms, max: 1h, source: client_config}
  max_deliveries: {label: "Limit on tries", name: "MaxAttempts", type: count, zero: unlimited, value: "5", by: client, source: client,
    note: "`nsqd` only counts. On the delivery after the last try, go-nsq logs the message and finishes it unhandled. 0 means no limit."}
  dead_letter: {label: "Dead-letter topic", type: text, by: application, source: client,
    note: "Count attempts in the handler and publish from there. `LogFailedMessage` can too, but the message is finished even if that publish fails."}
  ephemeral: {label: "Ephemeral channel", name: "#ephemeral", type: bool, value: "false", source: design,
    note: "A suffix of the name. The channel never uses disk, drops what does not fit in memory, and goes with its last client."}
  memory_queue: {label: "Messages kept in memory", name: "mem-queue-size", type: count, value: "10000", source: options,
    note: "For each topic and each channel; the rest go to disk. At 0 all waiting messages go to disk, but not those in flight or deferred."}
  delay: {label: "Deferred publish", name: "DPUB", type: duration, scope: producer, max: 1h, source: topic,
    note: "The delay is not written to disk. A message that overflows the topic's memory, or is saved at a clean stop, comes without it."}
  confirm: {label: "Answer to a publish", type: choice, value: "all", choices: {all: all, none: none}, scope: producer, by: client, source: protocol,
    note: "`OK` means that one daemon has the message, perhaps in memory only."}

facts:
  scale_target: {label: "Backlog for each worker, in KEDA", name: "depthThreshold", type: count, value: "10", source: keda, scenario: rules/keda-defaults}
  scale_in_flight: {label: "KEDA counts messages in flight", type: bool, value: "false", source: keda, scenario: rules/keda-defaults}
  max_delay: {label: "Longest requeue or publish delay", name: "max-req-timeout", type: duration, value: "1h", source: options, scenario: rules/nsq-limits}
  max_rdy: {label: "Largest RDY count", name: "max-rdy-count", type: count, value: "2500", source: options, scenario: rules/nsq-limits}
  max_body: {label: "Largest batch", name: "max-body-size", type: size, value: "5MiB", source: options, not_modelled: never}
  sync_every: {label: "Messages between fsyncs", name: "sync-every", type: count, value: "2500", source: options, not_modelled: power-cut,
    note: "Applies only to messages that reach the disk queue."}
  sync_timeout: {label: "Time between fsyncs", name: "sync-timeout", type: duration, value: "2s", sets: sync_interval, scope: topic, source: options, scenario: rules/nsq-power-cut}
  file_size: {label: "Disk queue file", name: "max-bytes-per-file", type: size, value: "100MiB", source: options, not_modelled: never}
  heartbeat: {label: "Heartbeat", name: "HeartbeatInterval", type: duration, value: "30s", by: client, source: client_config, not_modelled: stall-over}
  lookup_interval: {label: "Discovery poll", name: "LookupdPollInterval", type: duration, value: "60s", by: client, source: client_config, not_modelled: node-fault,
    note: "A worker may take this long to find a new `nsqd`."}
  max_backoff: {label: "Longest pause after failures", name: "MaxBackoffDuration", type: duration, value: "2m", by: client, source: client_config, not_modelled: failure,
    note: "A handler error also throttles the whole consumer, apart from the message's own delay."}

traps:
  - {text: "After {{max_deliveries}} tries go-nsq logs a line and finishes the message. Nothing keeps it unless your code does.", source: client, scenario: rules/nsq-gives-up}
  - {text: "A topic with no channel holds its messages for the first channel that appears. A later channel gets none of those already copied, so create channels before you publish.", source: topic, scenario: rules/nsq-first-channel}
  - {text: "A crashed worker's messages are not released when its connection closes. They wait out the {{ack_timeout}} timeout.", source: channel, scenario: rules/nsq-crash}
  - {text: "A channel that nobody reads goes on collecting a copy of every message, until the disk is full.", source: design, scenario: growing-backlog/nsq-orphan-channel-broken}
  - {text: "A publish is confirmed from memory. An unclean stop loses up to {{memory_queue}} waiting messages a queue, and all those in flight or deferred.", source: guarantees, scenario: keep-restart}
  - {text: "`MaxInFlight` is {{prefetch}} by default, over all connections. Extra handlers then sit idle, and several daemons are read in turns.", source: client_config, scenario: rules/nsq-idle-handlers}

sources:
  keda: {title: "KEDA: nsq_scaler.go", url: "https://github.com/kedacore/keda/blob/v2.20.2/pkg/scalers/nsq_scaler.go", version: "2.20.2"}
  design: {title: "NSQ: Design", url: "https://nsq.io/overview/design.html", version: "June 2025"}
  guarantees: {title: "NSQ: Features and Guarantees", url: "https://nsq.io/overview/features_and_guarantees.html", version: "June 2025"}
  protocol: {title: "NSQ: TCP Protocol Spec", url: "https://nsq.io/clients/tcp_protocol_spec.html", version: "June 2025"}
  nsqd: {title: "NSQ: nsqd", url: "https://nsq.io/components/nsqd.html", version: "June 2025"}
  options: {title: "nsqd/options.go", url: "https://github.com/nsqio/nsq/blob/v1.3.0/nsqd/options.go", version: "1.3.0"}
  channel: {title: "nsqd/channel.go", url: "https://github.com/nsqio/nsq/blob/v1.3.0/nsqd/channel.go", version: "1.3.0"}
  topic: {title: "nsqd/topic.go", url: "https://github.com/nsqio/nsq/blob/v1.3.0/nsqd/topic.go", version: "1.3.0"}
  client: {title: "go-nsq consumer.go", url: "https://github.com/nsqio/go-nsq/blob/v1.1.0/consumer.go", version: "1.1.0"}
  client_config: {title: "go-nsq config.go", url: "https://github.com/nsqio/go-nsq/blob/v1.1.0/config.go", version: "1.1.0"}
  connection: {title: "nsqd/client_v2.go", url: "https://github.com/nsqio/nsq/blob/v1.3.0/nsqd/client_v2.go", version: "1.3.0"}

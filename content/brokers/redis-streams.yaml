id: redis-streams
name: Redis Streams
order: 60
version: "8.8"

colour: {light: "#c0262d", dark: "#ff9088"}
glyph: "M4 6h16M4 12h16M4 18h7M15 18l2 2 4-4"

card:
  summary: "A log inside Redis, with consumer groups that remember what is not yet acknowledged."
  picture: "A notebook with a bookmark for each team, and a list of who took which line and has not ticked it off."
  use: "Modest job queues and event feeds where Redis already runs."
  avoid: "When the backlog may outgrow memory, or a failover must lose nothing."

terms:
  message: "entry"
  topic: "stream"
  group: "consumer group"
  worker: "consumer"
  key: "stream key"
  ack: "XACK"
  nack: "XNACK"
  backlog: "lag and pending entries"

concepts:
  publish_to: {text: "A stream, with `XADD`", source: streams}
  group: {text: "A consumer group", source: xreadgroup}
  workers: {text: "Named consumers; whoever asks gets the next entries", source: xreadgroup}
  parallelism: {text: "One stream lives on one server; consumers are not capped", source: streams}
  order_unit: {text: "The stream, if one consumer reads it", source: streams}
  backlog: {text: "In the stream, in memory; a group holds a cursor and a pending list", source: streams}
  fan_out: {text: "Every group reads the same entries", source: streams}
  push_or_pull: {text: "Pull, with a blocking read", source: xreadgroup}
  retry: {text: "Never by itself: a consumer must claim entries that have been pending too long", source: xautoclaim}
  isolation: {text: "Own cursors; shared memory and trimming", source: xtrim}

dimensions:
  core_idea: {text: "A log in memory, with a pending list for each group", source: streams}
  order: {text: "Stored in order; lost across several consumers", source: streams}
  idle_workers: {text: "No, if each read has a small `COUNT`", source: xreadgroup}
  push_or_pull: {text: "Pull", source: xreadgroup}
  backpressure: {text: "None. Trim and lose the oldest, or grow until memory runs out", source: xtrim}
  partition: {text: "Another stream key, which you shard yourself", source: streams}
  scaling: {text: "Add consumers; then more streams across a cluster", source: streams}
  replay: {text: "Yes, from any ID not yet trimmed", source: xgroup}
  abandoned_group: {text: "A cursor and its pending list; it holds back `ACKED` trimming. `XGROUP DESTROY`", source: xtrim}

features:
  model: {text: "Log with shared-work groups", source: streams}
  order: {text: "By stream, with one consumer", source: streams}
  guarantees: {text: "At least once, if consumers claim and Redis keeps its data", source: streams}
  retention: {text: "Until trimmed, by length or by ID", source: xtrim}
  replay: {text: "From any ID not yet trimmed", source: xgroup}
  size: {text: "{{max_size}} a value", source: protocol}
  tenancy: {text: "ACLs on key patterns; memory is shared", source: conf}
  geo_replication: {text: "Asynchronous replicas", source: streams}
  upkeep: {text: "Light: memory, persistence and failover. Retries and dead letters are your code", source: conf}
  hosted: {text: "Redis Cloud, Amazon ElastiCache and MemoryDB, Google Memorystore, Azure Managed Redis", source: cloud, unconfirmed: true}
  protocol: {text: "RESP", source: protocol}
  durability: {text: "Memory and snapshots; the append-only file is opt-in and replication is asynchronous", source: streams}
  routing: {text: "None: use a stream for each kind", source: xreadgroup}
  dead_letters: {text: "None: read the delivery count, add the entry to another stream, then acknowledge", source: streams}
  dedup: {text: "Since 8.6, `XADD` with `IDMP`: {{dedup_window}}, and {{dedup_ids}} IDs a producer", source: xcfgset}
  expiry: {text: "Trimming by ID, which is a time; nothing is dead-lettered", source: xtrim}
  delay: {text: "None: keep due times in a sorted set", source: streams}
  priority: {text: "None: read several streams in your own order", source: xreadgroup}
  monitoring: {text: "`lag` and `pending` from `XINFO GROUPS`, and memory", source: xinfo}

traits:
  durable: {answer: "yes", text: "In memory; a restart or failover can lose the newest", source: streams}
  replay: {answer: "yes", text: "Whatever is not yet trimmed", source: xgroup}
  key_order: {answer: "no", text: "Needs a stream and a consumer for each shard", source: streams}
  message_retry: {answer: "partly", text: "Your consumers must claim it", source: xautoclaim}
  dead_letters: {answer: "no", text: "Your code moves the entry", source: streams}
  fan_out: {answer: "yes", text: "Every group reads the stream", source: streams}
  routing: {answer: "no", text: "A group reads everything", source: xreadgroup}
  delay: {answer: "no", text: "Build it on a sorted set", source: streams}
  priority: {answer: "no", text: "Use a stream for each level", source: xreadgroup}
  managed: {answer: "partly", text: "Hosted Redis, which you size", source: cloud}
  self_hosted: {answer: "yes", text: "One process", source: conf}

settings:
  max_size: {label: "Largest value", name: "proto-max-bulk-len", type: size, value: "512MiB", scope: topic, source: protocol}
  max_length: {label: "Longest stream", name: "MAXLEN", type: count, value: "unlimited", scope: topic, source: xtrim, note: "Passed to `XADD` or `XTRIM`. It removes the oldest entries, read or not."}
  retention: {label: "Trim by age", name: "MINID", type: duration, value: "unlimited", scope: topic, unit: ms, source: xtrim, note: "An ID starts with a time, so the caller passes the oldest time to keep. Nothing trims by itself."}
  storage: {label: "Append-only file", name: "appendonly", type: choice, value: "no", scope: topic, choices: {"yes": disk, "no": memory, "true": disk, "false": memory}, source: conf, note: "Off, a crash goes back to the last snapshot. The simulator takes none, so it loses everything."}
  dedup_window: {label: "Deduplication window", name: "IDMP-DURATION", type: duration, value: "100s", scope: topic, unit: s, source: xcfgset, note: "Since 8.6, for entries added with `IDMP` or `IDMPAUTO`."}
  start_from: {label: "Where a new group starts", name: "id", type: choice, value: "$", choices: {"0": earliest, $: latest}, source: xgroup, note: "`XGROUP CREATE` requires it: `$` is the end and `0` the beginning."}
  ack: {label: "Skip the pending list", name: "NOACK", type: choice, value: "false", choices: {"true": auto, "false": manual}, source: xreadgroup, note: "Entries then count as acknowledged when read."}
  prefetch: {label: "Entries per read", name: "COUNT", type: count, zero: unlimited, value: "unlimited", source: xreadgroup, note: "Without it, one read takes everything that is waiting."}
  ack_timeout: {label: "Idle time before a claim", name: "min-idle-time", type: duration, by: client, unit: ms, source: xautoclaim, note: "An argument of `XAUTOCLAIM`. If no consumer claims, nothing is ever redelivered."}
  extend: {label: "Renewal while working", name: "XCLAIM", type: bool, value: "false", by: client, source: xclaim, note: "Claiming your own entry resets its idle time."}
  max_deliveries: {label: "Delivery limit", type: count, by: application, source: streams, note: "Redis counts deliveries but never acts on the count."}
  dead_letter: {label: "Dead-letter stream", type: text, by: application, source: streams}
  confirm: {label: "Waiting for the replicas", name: "WAIT", type: choice, value: "false", choices: {"true": all, "false": leader}, scope: producer, by: client, source: streams, note: "A `WAIT` that times out undoes nothing: the entry stays in the stream."}
  request_timeout: {label: "Wait for a reply", name: "ReadTimeout", type: duration, value: "5s", unit: ns, scope: producer, by: client, source: go_client}
  idempotent: {label: "An id on each entry, by which a resend is recognised", name: "IDMP", type: bool, value: "false", scope: producer, by: client, source: xcfgset}
  replicas: {label: "Copies, the primary's included", type: count, scope: topic, source: conf, note: "Each server that is given `replicaof` adds one. The simulator assumes that every node but the first is a replica."}
  ack_quorum: {label: "Replicas that `WAIT` asks for", name: "numreplicas", type: count, offset: 1, scope: topic, by: client, source: streams, note: "The simulator assumes all of them."}
  min_in_sync: {label: "Fewest replicas in touch for a write", name: "min-replicas-to-write", type: count, value: "0", offset: 1, scope: topic, source: conf, note: "Below it `XREADGROUP` is refused too, as it changes the group."}
  max_lag: {label: "Time that a silent replica still counts", name: "min-replicas-max-lag", type: duration, value: "10s", unit: s, scope: topic, source: conf}
  failover: {label: "Time until Sentinel takes the primary for dead", name: "down-after-milliseconds", type: duration, value: "30s", unit: ms, scope: topic, source: sentinel_conf}

facts:
  scale_target: {label: "Backlog for each worker, in KEDA", name: "lagCount", type: count, value: "5", source: keda, scenario: rules/keda-defaults}
  scale_in_flight: {label: "KEDA counts messages in flight", type: bool, value: "false", source: keda, scenario: rules/keda-defaults,
    note: "This is so when it scales on lag. Scaling on `pendingEntriesCount` counts only the entries that workers hold."}
  claim_count: {label: "Entries that one claim takes, by default", type: count, value: "100", source: xautoclaim, not_modelled: timeouts-over, name: "COUNT"}
  claim_counts: {label: "A claim", type: text, value: "adds one to the delivery count, unless it uses JUSTID", source: xautoclaim, scenario: rules/redis-claims}
  read_and_claim: {label: "Claiming and reading in one command", type: text, value: "since 8.4", source: xreadgroup, not_modelled: never, name: "XREADGROUP CLAIM"}
  nack: {label: "Releasing an entry for others to claim at once", type: text, value: "since 8.8", source: xnack, not_modelled: never, name: "XNACK"}
  trim_acked: {label: "Trimming only what every group has acknowledged", type: text, value: "since 8.2", source: xtrim, not_modelled: never, name: "ACKED"}
  node_entries: {label: "Entries in a node", type: count, value: "100", source: conf, not_modelled: trimmed, name: "stream-node-max-entries", note: "Trimming with `~` removes whole nodes only."}
  dedup_ids: {label: "Deduplication IDs kept for each producer", type: count, value: "100", source: xcfgset, not_modelled: ids-over, name: "IDMP-MAXSIZE", note: "Older ones are forgotten even inside the window."}
  fsync: {label: "How often the append-only file is synced, when on", type: duration, value: "1s", choices: {always: "0s", everysec: "1s", "no": "30s"}, sets: sync_interval, scope: topic, source: conf, scenario: rules/redis-power-cut, name: "appendfsync"}
  memory_policy: {label: "At the memory limit, by default", type: text, value: "writes are refused", source: conf, not_modelled: large-backlog, name: "maxmemory-policy"}
  promotion: {label: "Time from then until a replica is promoted", type: duration, value: "1400ms", source: sentinel, scenario: rules/redis-failover, unconfirmed: true, note: "Measured with three Sentinels of version 8.8."}
  demotion: {label: "Time that a replaced primary takes writes after it returns", type: duration, value: "10s", source: sentinel, scenario: rules/redis-failover, note: "Sentinel waits 8 s before it demotes one, and 10 s was measured in all. Those writes are lost."}

traps:
  - {text: "Nothing is redelivered unless somebody claims it. A consumer that reads only its own pending list strands the entries of one that died.", source: xautoclaim, scenario: redis-streams-model}
  - {text: "`MAXLEN` removes pending and unread entries too. Their IDs stay in the pending list with no body.", source: xtrim, scenario: lost/redis-trim-broken}
  - {text: "`XACK` does not delete. A stream that nobody trims grows until Redis runs out of memory.", source: xtrim, scenario: rules/redis-keeps-acked}
  - {text: "On a Redis that is also a cache, an `allkeys` eviction policy can evict the whole stream, with its groups.", source: conf, not_modelled: large-backlog}
  - {text: "Replication is asynchronous. A failover can lose entries that `XADD` had confirmed.", source: streams, scenario: rules/redis-failover}

sources:
  keda: {title: "KEDA documentation: Redis Streams", url: "https://keda.sh/docs/2.20/scalers/redis-streams/", version: "2.20"}
  streams: {title: "Redis Streams", url: "https://redis.io/docs/latest/develop/data-types/streams/", version: "August 2026"}
  xreadgroup: {title: "XREADGROUP", url: "https://redis.io/docs/latest/commands/xreadgroup/", version: "August 2026"}
  xautoclaim: {title: "XAUTOCLAIM", url: "https://redis.io/docs/latest/commands/xautoclaim/", version: "August 2026"}
  xclaim: {title: "XCLAIM", url: "https://redis.io/docs/latest/commands/xclaim/", version: "August 2026"}
  xnack: {title: "XNACK", url: "https://redis.io/docs/latest/commands/xnack/", version: "8.8"}
  xtrim: {title: "XTRIM", url: "https://redis.io/docs/latest/commands/xtrim/", version: "August 2026"}
  xcfgset: {title: "XCFGSET", url: "https://redis.io/docs/latest/commands/xcfgset/", version: "August 2026"}
  xgroup: {title: "XGROUP CREATE", url: "https://redis.io/docs/latest/commands/xgroup-create/", version: "August 2026"}
  xinfo: {title: "XINFO GROUPS", url: "https://redis.io/docs/latest/commands/xinfo-groups/", version: "August 2026"}
  protocol: {title: "Redis serialization protocol", url: "https://redis.io/docs/latest/develop/reference/protocol-spec/", version: "August 2026"}
  conf: {title: "redis.conf", url: "https://github.com/redis/redis/blob/4f8cdc2a1/redis.conf", version: "October 2024"}
  cloud: {title: "Redis Cloud", url: "https://redis.io/docs/latest/operate/rc/", version: "August 2026"}
  sentinel_conf: {title: "sentinel.conf", url: "https://github.com/redis/redis/blob/4f8cdc2a1/sentinel.conf", version: "October 2024"}
  sentinel: {title: "sentinel.c", url: "https://github.com/redis/redis/blob/4f8cdc2a1/src/sentinel.c", version: "October 2024"}
  go_client: {title: "go-redis options.go", url: "https://github.com/redis/go-redis/blob/v9.24.1/options.go", version: "9.24.1"}

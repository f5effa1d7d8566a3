id: redis-list
name: Redis lists
order: 65
version: "8.8"

colour: {light: "#a8400f", dark: "#ffa877"}
glyph: "M3 9h5v6H3zM10 9h5v6h-5zM17 12h5M19.5 9.5L22 12l-2.5 2.5"

card:
  summary: "A list that producers push to and workers pop, and the base of Sidekiq, Celery on Redis and BullMQ."
  picture: "A spike of paper orders. Whoever is free pulls one off, and then it exists only in their hand."
  use: "Background jobs where Redis already runs, through a framework that adds leases and retries."
  avoid: "Bare, for work that must not be lost; or when several services each need every message."

terms:
  message: "element"
  topic: "list"
  group: "list"
  worker: "worker"
  key: "list key"
  ack: "pop"
  nack: "push again"
  backlog: "list length"

concepts:
  publish_to: {text: "A list, with `LPUSH`", source: lmove}
  group: {text: "A list of its own, to which the producer pushes too", source: lmove}
  workers: {text: "Clients blocked in `BRPOP`; the one that has waited longest is served", source: blpop}
  parallelism: {text: "One list lives on one server; workers are not capped", source: blpop}
  order_unit: {text: "The list, if one worker pops it", source: blpop}
  backlog: {text: "In the list, in memory", source: lmove}
  fan_out: {text: "None: push to each list", source: lmove}
  push_or_pull: {text: "Pull, with a blocking pop", source: blpop}
  retry: {text: "None: a popped element is gone, unless a framework keeps a copy", source: lmove}
  isolation: {text: "Own lists; shared memory", source: conf}

dimensions:
  core_idea: {text: "A queue in memory that forgets what it hands out", source: blpop}
  order: {text: "Popped in order; lost across several workers", source: blpop}
  idle_workers: {text: "No", source: blpop}
  push_or_pull: {text: "Pull", source: blpop}
  backpressure: {text: "None. The list grows until memory runs out", source: conf}
  partition: {text: "Another list, which you shard yourself", source: blpop}
  scaling: {text: "Add workers; then more lists across a cluster", source: blpop}
  replay: {text: "No", source: blpop}
  abandoned_group: {text: "Its list grows for as long as producers push to it. `DEL`", source: lmove}

features:
  model: {text: "Work queue", source: lmove}
  order: {text: "By list, with one worker", source: blpop}
  guarantees: {text: "At most once; at least once with `LMOVE` and code that requeues", source: lmove}
  retention: {text: "Until popped", source: blpop}
  replay: {text: "None", source: blpop}
  size: {text: "{{max_size}} a value", source: protocol}
  tenancy: {text: "ACLs on key patterns; memory is shared", source: conf}
  geo_replication: {text: "Asynchronous replicas", source: conf}
  upkeep: {text: "Light: memory, persistence and failover. The rest is the framework's", source: conf}
  hosted: {text: "Redis Cloud, Amazon ElastiCache and MemoryDB, Google Memorystore, Azure Managed Redis", source: cloud, unconfirmed: true}
  protocol: {text: "RESP", source: protocol}
  durability: {text: "Memory and snapshots; the append-only file is opt-in", source: conf}
  routing: {text: "None: use a list for each kind", source: blpop}
  dead_letters: {text: "None: your code or your framework keeps failures", source: lmove}
  dedup: {text: "None", source: lmove}
  expiry: {text: "Only of the whole list", source: conf}
  delay: {text: "None: frameworks keep due times in a sorted set, or in the worker", source: lmove}
  priority: {text: "Name several lists in one pop; the first that is not empty is served", source: blpop}
  monitoring: {text: "`LLEN`, and memory", source: lmove}

traits:
  durable: {answer: "yes", text: "In memory; a restart or failover can lose the newest", source: conf}
  replay: {answer: "no", text: "A pop removes it", source: blpop}
  key_order: {answer: "no", text: "Needs a list and a worker for each shard", source: blpop}
  message_retry: {answer: "partly", text: "With a framework", source: lmove}
  dead_letters: {answer: "no", text: "Left to the framework", source: lmove}
  fan_out: {answer: "no", text: "The producer pushes to each list", source: lmove}
  routing: {answer: "no", text: "The producer picks the list", source: blpop}
  delay: {answer: "no", text: "Left to the framework", source: lmove}
  priority: {answer: "no", text: "Use a list for each level", source: blpop}
  managed: {answer: "partly", text: "Hosted Redis, which you size", source: cloud}
  self_hosted: {answer: "yes", text: "One process", source: conf}

settings:
  max_size: {label: "Largest value", name: "proto-max-bulk-len", type: size, value: "512MiB", scope: topic, source: protocol}
  storage: {label: "Append-only file", name: "appendonly", type: choice, value: "no", scope: topic, choices: {"yes": disk, "no": memory, "true": disk, "false": memory}, source: conf,
    note: "Off, a crash goes back to the last snapshot. The simulator takes none, so it loses everything."}
  max_length: {label: "Longest list", name: "LTRIM", type: count, value: "unlimited", by: application, source: ltrim, note: "The producer trims after each push, which drops the oldest."}
  prefetch: {label: "Elements per pop", name: "COUNT", type: count, value: "1", by: client, source: blpop, note: "`BRPOP` takes one. All that a worker has popped is lost if it dies."}
  dead_letter: {label: "List of failures", type: text, by: application, source: lmove, note: "Only if the handler pushes the failed element there itself."}
  confirm: {label: "Waiting for the replicas", name: "WAIT", type: choice, value: "false", choices: {"true": all, "false": leader}, scope: producer, by: client, source: conf, note: "A `WAIT` that times out undoes nothing: the element stays in the list."}
  request_timeout: {label: "Wait for a reply", name: "ReadTimeout", type: duration, value: "5s", unit: ns, scope: producer, by: client, source: go_client}
  replicas: {label: "Copies, the primary's included", type: count, scope: topic, source: conf, note: "Each server that is given `replicaof` adds one. The simulator assumes that every node but the first is a replica."}
  ack_quorum: {label: "Replicas that `WAIT` asks for", name: "numreplicas", type: count, offset: 1, scope: topic, by: client, source: conf, note: "The simulator assumes all of them."}
  min_in_sync: {label: "Fewest replicas in touch for a write", name: "min-replicas-to-write", type: count, value: "0", offset: 1, scope: topic, source: conf, note: "Below it a pop is refused too, as it changes the list."}
  max_lag: {label: "Time that a silent replica still counts", name: "min-replicas-max-lag", type: duration, value: "10s", unit: s, scope: topic, source: conf}
  failover: {label: "Time until Sentinel takes the primary for dead", name: "down-after-milliseconds", type: duration, value: "30s", unit: ms, scope: topic, source: sentinel_conf}

facts:
  fsync: {label: "How often the append-only file is synced, when on", type: duration, value: "1s", choices: {always: "0s", everysec: "1s", "no": "30s"}, sets: sync_interval, scope: topic, source: conf, scenario: rules/redis-list-power-cut, name: "appendfsync"}
  promotion: {label: "Time from then until a replica is promoted", type: duration, value: "1400ms", source: sentinel, scenario: rules/redis-list-failover, unconfirmed: true, note: "Measured with three Sentinels of version 8.8."}
  demotion: {label: "Time that a replaced primary takes writes after it returns", type: duration, value: "10s", source: sentinel, scenario: rules/redis-list-failover, note: "Sentinel waits 8 s before it demotes one, and 10 s was measured in all. Those writes are lost."}
  memory_policy: {label: "At the memory limit, by default", name: "maxmemory-policy", type: text, value: "writes are refused", source: conf, not_modelled: large-backlog}

traps:
  - {text: "A pop removes the element. If the worker dies or the handler fails, it is gone.", source: blpop, scenario: redis-list-model}
  - {text: "On a Redis that is also a cache, an `allkeys` eviction policy can evict the whole list.", source: conf, not_modelled: large-backlog}
  - {text: "Replication is asynchronous. A failover can lose elements that `LPUSH` had confirmed.", source: conf, scenario: rules/redis-list-failover}

sources:
  blpop: {title: "BLPOP", url: "https://redis.io/docs/latest/commands/blpop/", version: "June 2025"}
  lmove: {title: "LMOVE, with the pattern of a reliable queue", url: "https://redis.io/docs/latest/commands/lmove/", version: "June 2025"}
  ltrim: {title: "LTRIM", url: "https://redis.io/docs/latest/commands/ltrim/", version: "June 2025"}
  protocol: {title: "Redis serialization protocol", url: "https://redis.io/docs/latest/develop/reference/protocol-spec/", version: "August 2026"}
  conf: {title: "redis.conf", url: "https://github.com/redis/redis/blob/4f8cdc2a1/redis.conf", version: "October 2024"}
  cloud: {title: "Redis Cloud", url: "https://redis.io/docs/latest/operate/rc/", version: "August 2026"}
  sentinel_conf: {title: "sentinel.conf", url: "https://github.com/redis/redis/blob/4f8cdc2a1/sentinel.conf", version: "October 2024"}
  sentinel: {title: "sentinel.c", url: "https://github.com/redis/redis/blob/4f8cdc2a1/src/sentinel.c", version: "October 2024"}
  go_client: {title: "go-redis options.go", url: "https://github.com/redis/go-redis/blob/v9.24.1/options.go", version: "9.24.1"}

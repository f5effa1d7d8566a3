id: redis-pubsub
name: Redis Pub/Sub
order: 70
version: "8.8"

colour: {light: "#96485a", dark: "#e5a9b3"}
glyph: "M12 12h.01M8.5 8.5a5 5 0 0 0 0 7M15.5 8.5a5 5 0 0 1 0 7M5 5a10 10 0 0 0 0 14M19 5a10 10 0 0 1 0 14"

card:
  summary: "Broadcast to whoever is connected now. Nothing is stored or acknowledged."
  picture: "A loudspeaker: those in the room hear it, and nobody repeats it."
  use: "Cache invalidation, presence and live updates, where the next message makes up for a missed one."
  avoid: "Any work that must be done, or shared among workers."

terms:
  message: "message"
  topic: "channel"
  group: "subscriber"
  worker: "client"
  key: "none"
  ack: "none"
  nack: "none"
  backlog: "output buffer"

concepts:
  publish_to: {text: "A channel, with `PUBLISH`", source: pubsub}
  group: {text: "None: each connection subscribes for itself", source: pubsub}
  workers: {text: "None: a second worker gets every message too", source: pubsub}
  parallelism: {text: "What one subscriber can do by itself", source: pubsub}
  order_unit: {text: "The order of publishing", source: pubsub}
  backlog: {text: "Only in the connection's output buffer", source: clients}
  fan_out: {text: "A copy for each matching subscription", source: pubsub}
  push_or_pull: {text: "Push", source: pubsub}
  retry: {text: "None", source: pubsub}
  isolation: {text: "A slow subscriber is disconnected; the others go on", source: clients}

dimensions:
  core_idea: {text: "Broadcast and forget", source: pubsub}
  order: {text: "As published", source: pubsub}
  idle_workers: {text: "No, but they repeat the work instead of sharing it", source: pubsub}
  push_or_pull: {text: "Push", source: pubsub}
  backpressure: {text: "None. A subscriber {{buffer_bytes}} behind is disconnected", source: clients}
  partition: {text: "A shard channel in a cluster", source: pubsub}
  scaling: {text: "Split into more channels; sharded Pub/Sub in a cluster", source: pubsub}
  replay: {text: "No", source: pubsub}
  abandoned_group: {text: "Nothing: a subscription ends with its connection", source: pubsub}

features:
  model: {text: "Pub/sub with no storage", source: pubsub}
  order: {text: "As published", source: pubsub}
  guarantees: {text: "At most once", source: pubsub}
  retention: {text: "None", source: pubsub}
  replay: {text: "No", source: pubsub}
  size: {text: "In practice, well under the {{buffer_bytes}} output buffer", source: clients}
  tenancy: {text: "Channel prefixes and ACLs; database numbers do not separate channels", source: pubsub}
  geo_replication: {text: "None of its own", source: pubsub}
  upkeep: {text: "Very light: connections and buffer limits", source: conf}
  hosted: {text: "Redis Cloud, Amazon ElastiCache, Google Memorystore, Azure Managed Redis", source: cloud, unconfirmed: true}
  protocol: {text: "RESP", source: protocol}
  durability: {text: "None", source: pubsub}
  routing: {text: "Channel names and glob patterns", source: psubscribe}
  dead_letters: {text: "None", source: pubsub}
  dedup: {text: "None", source: pubsub}
  expiry: {text: "Nothing is kept to expire", source: pubsub}
  delay: {text: "None", source: pubsub}
  priority: {text: "None", source: pubsub}
  monitoring: {text: "Subscriber counts, output buffer sizes and disconnections", source: clients}

traits:
  durable: {answer: "no", text: "An absent subscriber misses the message", source: pubsub}
  replay: {answer: "no", text: "Nothing is stored", source: pubsub}
  key_order: {answer: "no", text: "Work cannot be shared", source: pubsub}
  message_retry: {answer: "no", text: "There are no acknowledgements", source: pubsub}
  dead_letters: {answer: "no", text: "A failed message is gone", source: pubsub}
  fan_out: {answer: "yes", text: "To every connected subscriber", source: pubsub}
  routing: {answer: "yes", text: "Glob patterns on the channel name", source: psubscribe}
  delay: {answer: "no", text: "Delivery is immediate", source: pubsub}
  priority: {answer: "no", text: "Nothing waits", source: pubsub}
  managed: {answer: "partly", text: "Hosted Redis, which you size", source: cloud}
  self_hosted: {answer: "yes", text: "One process", source: conf}

settings:
  max_size: {label: "Largest message", name: "proto-max-bulk-len", type: size, value: "512MiB", scope: topic, source: protocol, note: "The protocol's limit. A message larger than the output buffer disconnects its subscribers."}
  filter: {label: "Pattern", name: "PSUBSCRIBE", type: text, source: psubscribe, note: "A glob: `*` matches any characters, dots included."}
  buffer_bytes: {label: "Output buffer of a subscriber", name: "client-output-buffer-limit", type: size, zero: unlimited, value: "32MiB", source: clients, note: "The hard limit. Past it, Redis closes the connection."}
  prefetch: {label: "Buffer in the client", type: count, by: client, source: clients, note: "Its size, and what happens when it fills, depend on the library."}
  dead_letter: {label: "Dead letters", type: text, by: application, source: pubsub, note: "Only if the handler stores the failed message itself."}

facts:
  soft_buffer: {label: "Soft limit of the output buffer", type: size, value: "8MiB", source: clients, not_modelled: backlog-bytes-over, note: "A subscriber that stays above it for {{soft_period}} is disconnected."}
  soft_period: {label: "Time allowed above the soft limit", type: duration, value: "60s", source: clients, not_modelled: backlog-bytes-over soft_buffer}
  max_clients: {label: "Connections, by default", type: count, value: "10000", source: clients, not_modelled: too-many-workers, name: "maxclients"}
  idle_timeout: {label: "The idle timeout", type: text, value: "does not apply to subscribers", source: clients, not_modelled: never}
  publish_reply: {label: "A publish returns", name: "PUBLISH", type: text, value: "the number of clients it was sent to", source: publish, not_modelled: never, note: "In a cluster, only those on the same node. It does not say that they read it."}
  overlap: {label: "A client with two matching patterns", type: text, value: "gets the message twice", source: pubsub, not_modelled: several-bindings}
  cluster: {label: "In a cluster, a plain publish", type: text, value: "goes to every node", source: pubsub, not_modelled: never}
  sharded: {label: "Channels that stay within one shard", type: text, value: "since 7.0", source: pubsub, not_modelled: never, name: "SPUBLISH"}

traps:
  - {text: "A subscriber that reconnects has missed whatever was sent meanwhile, and is not told. After a reconnect, reload the state or empty the cache.", source: pubsub, scenario: redis-pubsub-model}
  - {text: "Two instances of a service are two subscribers. Both handle every message.", source: pubsub, scenario: rules/redis-pubsub-subscribers}
  - {text: "A subscriber that falls {{buffer_bytes}} behind is disconnected and its buffer is thrown away. The publisher sees no error.", source: clients, scenario: lost/redis-pubsub-cut-off-broken}
  - {text: "Patterns are globs, not words: `orders.*` matches `orders.eu.new`.", source: psubscribe, scenario: rules/redis-pubsub-subscribers}

sources:
  pubsub: {title: "Redis Pub/Sub", url: "https://redis.io/docs/latest/develop/pubsub/", version: "August 2026"}
  psubscribe: {title: "PSUBSCRIBE", url: "https://redis.io/docs/latest/commands/psubscribe/", version: "August 2026"}
  publish: {title: "PUBLISH", url: "https://redis.io/docs/latest/commands/publish/", version: "August 2026"}
  clients: {title: "Redis client handling", url: "https://redis.io/docs/latest/develop/reference/clients/", version: "August 2026"}
  protocol: {title: "Redis serialization protocol", url: "https://redis.io/docs/latest/develop/reference/protocol-spec/", version: "August 2026"}
  conf: {title: "redis.conf", url: "https://github.com/redis/redis/blob/4f8cdc2a1/redis.conf", version: "October 2024"}
  cloud: {title: "Redis Cloud", url: "https://redis.io/docs/latest/operate/rc/", version: "August 2026"}

id: pulsar
name: Pulsar
order: 80
version: "4.2"

colour: {light: "#1e7735", dark: "#78d38b"}
glyph: "M4 4h16v5H4zM12 9v4M5 13h14M5 13v7M12 13v7M19 13v7"

card:
  summary: "A log that each subscription reads as a stream or as a queue, with storage apart from the brokers."
  picture: "A library with a front desk and separate stacks. Each reading club picks its own rule for sharing a book."
  use: "One platform for many teams, needing queues, streams and several regions."
  avoid: "When nobody has time to run brokers, BookKeeper and a metadata store."

terms:
  message: "message"
  topic: "topic"
  group: "subscription"
  worker: "consumer"
  key: "key"
  ack: "acknowledge"
  nack: "negativeAcknowledge"
  backlog: "backlog"

concepts:
  publish_to: {text: "A topic, in a tenant's namespace", source: messaging}
  group: {text: "A subscription", source: messaging}
  workers: {text: "Consumers, by the subscription's type", source: messaging}
  parallelism: {text: "Exclusive: one. Failover: partitions. Key_Shared: keys. Shared: no limit", source: messaging}
  order_unit: {text: "A partition; a key on Key_Shared; none on Shared", source: messaging}
  backlog: {text: "Once, in BookKeeper; a subscription is a cursor that keeps it there", source: messaging}
  fan_out: {text: "Every subscription reads the topic", source: messaging}
  push_or_pull: {text: "Push, into a receiver queue of {{prefetch}}", source: client}
  retry: {text: "A nack redelivers after {{retry_delay}}; the ack timeout is off by default", source: client}
  isolation: {text: "Own cursors, but one backlog over quota can stop the producers", source: broker}

dimensions:
  core_idea: {text: "One log, four ways to subscribe", source: messaging}
  order: {text: "By partition or key, until a nack; none on Shared", source: messaging}
  idle_workers: {text: "On Failover, beyond the partitions; not on Shared", source: messaging}
  push_or_pull: {text: "Push, against the consumer's permits", source: client}
  backpressure: {text: "An optional backlog quota holds or fails producers, or evicts", source: broker}
  partition: {text: "A partition, which is a topic of its own", source: messaging}
  scaling: {text: "Add Shared or Key_Shared consumers; add partitions, brokers and bookies", source: messaging}
  replay: {text: "Seek, if a retention policy keeps acknowledged messages", source: messaging}
  abandoned_group: {text: "Keeps every later message on disk. Unsubscribe, or set a TTL or subscription expiry", source: broker}

features:
  model: {text: "Log with acknowledgements for each message", source: messaging}
  order: {text: "By partition, by key or none, as the subscription chooses", source: messaging}
  guarantees: {text: "At least once; deduplication and transactions are opt-in", source: messaging}
  retention: {text: "Until every subscription acknowledges; longer by policy", source: messaging}
  replay: {text: "With a retention policy", source: messaging}
  size: {text: "{{max_size}}; more with chunking", source: messaging}
  tenancy: {text: "Tenants and namespaces, each with policies and quotas", source: messaging}
  geo_replication: {text: "Built in, between clusters", source: broker}
  upkeep: {text: "Heavy: brokers, BookKeeper and a metadata store", source: architecture}
  hosted: {text: "StreamNative Cloud, among others", source: hosted}
  protocol: {text: "Its own binary protocol; WebSocket", source: broker}
  durability: {text: "Confirmed once {{ack_quorum}} bookies have it, by default", source: broker}
  routing: {text: "By topic name or pattern; filters need a broker plug-in", source: broker}
  dead_letters: {text: "In the client, on Shared and Key_Shared, after `maxRedeliverCount` redeliveries", source: messaging}
  dedup: {text: "Opt-in, by producer name and sequence ID", source: broker}
  expiry: {text: "A TTL by policy; an expired message is acknowledged, not dead-lettered", source: messaging}
  delay: {text: "By message, of any length, on Shared and Key_Shared", source: messaging}
  priority: {text: "None for messages: use a topic for each level", source: messaging}
  monitoring: {text: "Each subscription's backlog and unacknowledged messages; backlog quota; the bookies' disks", source: broker}

traits:
  durable: {answer: "yes", text: "Until acknowledged", source: messaging}
  replay: {answer: "yes", text: "With a retention policy", source: messaging}
  key_order: {answer: "yes", text: "Key_Shared subscriptions", source: messaging}
  message_retry: {answer: "yes", text: "Negative acknowledgements", source: messaging}
  dead_letters: {answer: "yes", text: "In the client, on shared types", source: messaging}
  fan_out: {answer: "yes", text: "Every subscription reads the topic", source: messaging}
  routing: {answer: "partly", text: "By topic name; filters need a plug-in", source: broker}
  delay: {answer: "yes", text: "On Shared and Key_Shared", source: messaging}
  priority: {answer: "no", text: "Use a topic for each level", source: messaging}
  managed: {answer: "partly", text: "From other vendors", source: hosted}
  self_hosted: {answer: "yes", text: "Three kinds of server", source: architecture}

settings:
  max_size: {label: "Largest message", name: "maxMessageSize", type: size, value: "5MiB", scope: topic, source: messaging}
  partitions: {label: "Partitions", name: "partitions", type: count, value: "1", scope: topic, source: broker, note: "A topic created on first use is not partitioned, which behaves as one partition."}
  retention: {label: "Retention after acknowledgement", name: "retentionTime", type: duration, value: "0s", scope: topic, unit: s, source: broker, note: "A policy with both a time and a size; the broker's default is `defaultRetentionTimeInMinutes`. It never removes unacknowledged messages."}
  max_length: {label: "Backlog quota", name: "backlogQuota", type: count, value: "unlimited", source: broker, note: "Pulsar measures it in bytes or by age; a scenario gives it in messages."}
  overflow: {label: "At the backlog quota", name: "backlogQuotaPolicy", type: choice, value: "producer_request_hold", choices: {producer_request_hold: reject-publish, producer_exception: reject-publish, consumer_backlog_eviction: drop-head}, source: broker, note: "Hold the producer, fail it, or evict from the slowest subscription."}
  subscription: {label: "Subscription type", name: "subscriptionType", type: choice, value: "Exclusive", choices: {Exclusive: exclusive, Failover: failover, Shared: shared, Key_Shared: key_shared}, source: client, note: "On Exclusive, a second consumer is refused."}
  start_from: {label: "Where a new subscription starts", name: "subscriptionInitialPosition", type: choice, value: "Latest", choices: {Earliest: earliest, Latest: latest}, source: client}
  prefetch: {label: "Receiver queue", name: "receiverQueueSize", type: count, value: "1000", by: client, source: client, note: "Messages pushed ahead of the handler. Lower it for slow handlers, or one consumer hoards the work."}
  max_in_flight: {label: "Unacknowledged messages per shared subscription", name: "maxUnackedMessagesPerSubscription", type: count, zero: unlimited, value: "200000", source: broker, note: "At the limit the broker stops dispatching."}
  ack_timeout: {label: "Ack timeout", name: "ackTimeoutMillis", type: duration, also: [ackTimeout], zero: unlimited, min: 1s, by: client, unit: ms, source: client, note: "Off by default: a message that is never acknowledged returns only when its consumer disconnects."}
  retry_delay: {label: "Delay after a nack", name: "negativeAckRedeliveryDelay", type: duration, value: "60s", by: client, unit: ms, source: client}
  max_deliveries: {label: "Delivery limit", name: "maxRedeliverCount", type: count, by: client, offset: 1, source: messaging, note: "Counts redeliveries, so there is one delivery more. Shared and Key_Shared only."}
  dead_letter: {label: "Dead-letter topic", name: "deadLetterTopic", type: text, by: client, source: messaging, note: "Named `<topic>-<subscription>-DLQ` by default. The client publishes to it."}
  ttl: {label: "Message TTL", name: "messageTTL", type: duration, zero: unlimited, unit: s, source: broker, note: "A policy of the namespace or topic. Expired messages are acknowledged for you."}
  ephemeral: {label: "Non-durable subscription", name: "NonDurable", type: bool, value: "false", source: client, note: "The `subscriptionMode` whose cursor is not stored."}
  delay: {label: "Delay for one message", name: "deliverAfter", type: duration, scope: producer, source: messaging, note: "Exclusive and Failover subscriptions deliver at once. A TTL shorter than the delay expires the message first."}
  confirm: {label: "Acknowledgement of a send", type: choice, value: "all", choices: {all: all, none: none}, scope: producer, by: client, source: architecture, note: "It comes once the ack quorum of bookies has the entry on disk."}
  resend: {label: "Pending sends are repeated after a reconnect", type: bool, value: "true", scope: producer, by: client, source: messaging}
  sync_interval: {label: "Time between fsyncs", type: duration, value: "0s", scope: topic, source: architecture, note: "A bookie flushes its journal before it answers."}
  failover: {label: "Time until a silent broker's topics move", name: "metadataStoreSessionTimeoutMillis", type: duration, value: "30s", unit: ms, scope: topic, source: broker}

facts:
  scale_target: {label: "Backlog for each worker, in KEDA", name: "msgBacklogThreshold", type: count, value: "10", source: keda, scenario: rules/keda-defaults}
  scale_in_flight: {label: "KEDA counts messages in flight", type: bool, value: "true", source: keda, scenario: rules/keda-defaults}
  ack_quorum: {label: "Bookies that confirm a write", type: count, value: "2", sets: ack_quorum, scope: topic, source: broker, scenario: rules/pulsar-bookie-frozen, name: "managedLedgerDefaultAckQuorum"}
  write_quorum: {label: "Copies of each entry", type: count, value: "2", sets: replicas, scope: topic, source: broker, scenario: rules/pulsar-bookie-frozen, name: "managedLedgerDefaultWriteQuorum"}
  unacked_per_consumer: {label: "Unacknowledged messages per shared consumer", type: count, value: "50000", source: broker, not_modelled: failures-over, name: "maxUnackedMessagesPerConsumer"}
  dedup: {label: "Deduplication", type: bool, value: "false", sets: idempotent, scope: producer, source: broker, scenario: rules/pulsar-resend, name: "brokerDeduplicationEnabled"}
  dedup_memory: {label: "A disconnected producer's sequence is remembered for", type: duration, value: "6h", source: broker, not_modelled: downtime-over, name: "brokerDeduplicationProducerInactivityTimeoutMinutes"}
  expiry_check: {label: "How often the TTL is applied", type: duration, value: "5m", source: broker, not_modelled: expiry, name: "messageExpiryCheckIntervalInMinutes"}
  delay_tick: {label: "Precision of delayed delivery", type: duration, value: "1s", source: broker, not_modelled: delay, name: "delayedDeliveryTickTimeMillis", note: "By default a message can arrive early by this much."}
  subscription_expiry: {label: "Idle time before a subscription is deleted", type: duration, value: "unlimited", source: broker, not_modelled: never, name: "subscriptionExpirationTimeMinutes"}
  ring_points: {label: "Points of a Key_Shared consumer on the hash ring", type: count, value: "100", source: messaging, scenario: rules/pulsar-keys}
  partition_hash: {label: "The Java client's hash from key to partition", type: text, value: "JavaStringHash", source: producer, scenario: rules/pulsar-keys, name: "hashingScheme", note: "Set the same scheme in every language that produces."}
  send_timeout: {label: "How long a send may take", type: duration, value: "30s", unit: ms, zero: unlimited, sets: delivery_timeout, scope: producer, source: producer, scenario: rules/pulsar-bookie-frozen, name: "sendTimeoutMs"}

traps:
  - {text: "The redelivery count behind a nack lives in the broker's memory and can reset, so the limit may never be reached. On Shared, `reconsumeLater` with `enableRetry` keeps the count in the message.", source: messaging, scenario: rules/pulsar-count-resets}
  - {text: "The dead-letter policy does nothing on Exclusive, the default type, or on Failover.", source: messaging, scenario: stuck/pulsar-failover-limit-broken}
  - {text: "A dead-letter topic starts with no subscription, so it can lose what it is sent. Set `initialSubscriptionName`.", source: messaging, scenario: rules/pulsar-dead-letter-unread}
  - {text: "Key_Shared routes a whole batch by its first key. Use key-based batching, or none.", source: messaging, not_modelled: key-shared}
  - {text: "Acknowledged messages are deleted by default. Replay needs a retention policy set beforehand.", source: messaging, scenario: rules/pulsar-replay}

sources:
  keda: {title: "KEDA: pulsar_scaler.go", url: "https://github.com/kedacore/keda/blob/v2.20.2/pkg/scalers/pulsar_scaler.go", version: "2.20.2"}
  messaging: {title: "Pulsar concepts: messaging", url: "https://pulsar.apache.org/docs/4.2.x/concepts-messaging/", version: "4.2"}
  broker: {title: "ServiceConfiguration.java", url: "https://github.com/apache/pulsar/blob/v4.2.4/pulsar-broker-common/src/main/java/org/apache/pulsar/broker/ServiceConfiguration.java", version: "4.2.4"}
  client: {title: "ConsumerConfigurationData.java", url: "https://github.com/apache/pulsar/blob/v4.2.4/pulsar-client/src/main/java/org/apache/pulsar/client/impl/conf/ConsumerConfigurationData.java", version: "4.2.4"}
  producer: {title: "ProducerConfigurationData.java", url: "https://github.com/apache/pulsar/blob/v4.2.4/pulsar-client/src/main/java/org/apache/pulsar/client/impl/conf/ProducerConfigurationData.java", version: "4.2.4"}
  architecture: {title: "Pulsar: Architecture Overview", url: "https://github.com/apache/pulsar-site/blob/121347d49371581ffe3a1966ecafe2072d8450ad/docs/concepts-architecture-overview.md", version: "undated"}
  hosted: {title: "StreamNative documentation", url: "https://docs.streamnative.io", version: "undated"}

id: kafka-share
name: Kafka share groups
order: 11
version: "4.2"
variant_of: kafka
settings_from: kafka
without: [instance_id, metadata_refresh, commit_interval, session_timeout, group_session_timeout, offsets_retention, assignor, protocol, retry_delay, ack]
glyph: "M2 5h20v8H2zM7 5v8M12 5v8M17 5v8M4 21l3-4 3 4M14 21l3-4 3 4"

card:
  summary: "A way to read a Kafka topic as a work queue, with a lock and an acknowledgement for each record."
  picture: "The same ledgers, but clerks sign out single lines. A line not signed off in time goes to another clerk."
  use: "The data is in Kafka already, the jobs are independent, and you need more workers than partitions."
  avoid: "Order matters, or retries must back off, or failed records must reach a dead-letter queue unaided."

terms:
  group: "share group"
  worker: "share consumer"
  ack: "accept"
  nack: "release"

concepts:
  group: {text: "A share group, named by `group.id`", source: design}
  workers: {text: "Share consumers; several may read one partition", source: design}
  parallelism: {text: "Record locks: {{max_in_flight}} a partition", source: share_config}
  order_unit: {text: "None", source: share_consumer}
  backlog: {text: "In the shared log; the group stores the state of records in flight", source: design}
  retry: {text: "Release it, or let its lock lapse; {{max_deliveries}} deliveries at most", source: share_config}
  isolation: {text: "Own locks and counts; shared disks, cache and retention", source: design}

dimensions:
  core_idea: {text: "A queue laid over a log, by locking records", source: design}
  order: {text: "None, beyond offsets rising within one batch", source: share_consumer}
  idle_workers: {text: "No, though one worker may take a whole batch", source: design}
  push_or_pull: {text: "Pull, by long poll; each record is locked for {{ack_timeout}}", source: share_consumer}
  partition: {text: "The partition, which spreads storage but has no owner", source: design}
  scaling: {text: "Add consumers, up to {{max_members}} a group", source: group_config}
  replay: {text: "Yes: reset the start offset while the group is empty", source: share_operations}
  abandoned_group: {text: "Holds no copies. Delete it with `kafka-share-groups.sh`", source: share_operations}

features:
  model: {text: "Work queue over a partitioned log", source: design}
  order: {text: "None", source: share_consumer}
  guarantees: {text: "At least once, up to {{max_deliveries}} deliveries", source: share_config}
  replay: {text: "From the earliest offset, or a time", source: share_operations}
  dead_letters: {text: "None: the group passes over a record that is rejected, or out of deliveries", source: share_consumer}
  hosted: {text: "Amazon MSK, on provisioned Standard brokers from 4.2", source: msk_share}
  monitoring: {text: "Lag per share partition; records released and rejected", source: release}

traits:
  replay: {answer: "yes", text: "Reset the group to the earliest offset or a time", source: share_operations}
  key_order: {answer: "no", text: "Workers share partitions, so order is given up", source: share_consumer}
  message_retry: {answer: "yes", text: "A released record comes back alone, with no delay", source: design}
  dead_letters: {answer: "no", text: "After {{max_deliveries}} deliveries a record is passed over", source: share_config}

settings:
  prefetch: {label: "Records per poll", name: "max.poll.records", type: count, value: "500", by: client, source: consumer_config,
    note: "A poll can return more than this, unless `share.acquire.mode` is `record_limit`."}
  start_from: {label: "Where a new group starts", name: "share.auto.offset.reset", type: choice, value: "latest", choices: {earliest: earliest, latest: latest}, source: share_group_config,
    note: "A setting of the group on the broker, not of the client."}
  ack_timeout: {label: "Record lock", name: "share.record.lock.duration.ms", type: duration, value: "30s", min: 15s, max: 60s, unit: ms, source: share_config,
    note: "Runs from the fetch. A group may choose between {{min_lock}} and {{max_lock}} unless the broker's bounds are changed."}
  extend: {label: "Lock renewal", name: "RENEW", type: bool, value: "false", by: client, source: share_consumer,
    note: "Needs explicit acknowledgement. New in 4.2."}
  max_in_flight: {label: "Locked records per partition", name: "group.share.partition.max.record.locks", type: count, value: "2000", source: share_config,
    note: "A window that starts at the oldest unfinished record, so one slow record can stop its partition."}
  max_deliveries: {label: "Limit on deliveries", name: "group.share.delivery.count.limit", type: count, value: "5", min: "2", max: "10", source: share_config,
    note: "Counts every delivery, the first included. One value serves the whole broker."}

facts:
  min_lock: {label: "Shortest lock a group may set", name: "group.share.min.record.lock.duration.ms", type: duration, value: "15s", source: share_config, scenario: rules/kafka-share-limits}
  max_lock: {label: "Longest lock a group may set", name: "group.share.max.record.lock.duration.ms", type: duration, value: "60s", source: share_config, scenario: rules/kafka-share-limits}
  acknowledgement_mode: {label: "Acknowledgement mode", name: "share.acknowledgement.mode", type: text, value: "implicit", by: client, source: share_consumer, not_modelled: unanswered-failure,
    note: "The next poll or commit accepts the whole batch. Use `explicit` to release or reject a record."}
  acquire_mode: {label: "Acquire mode", name: "share.acquire.mode", type: text, value: "batch_optimized", by: client, source: share_consumer, not_modelled: timeout,
    note: "Whole batches are locked, even past `max.poll.records`. `record_limit` makes that a strict limit."}
  max_members: {label: "Members in a group", name: "group.share.max.size", type: count, value: "200", source: group_config, scenario: rules/kafka-share-limits}
  member_timeout: {label: "Crash detection", name: "group.share.session.timeout.ms", type: duration, value: "45s", source: group_config, not_modelled: stall-over}
  share_isolation: {label: "What the group sees of transactions", name: "share.isolation.level", type: choice, value: "read_uncommitted", choices: {read_committed: read_committed, read_uncommitted: read_uncommitted}, sets: isolation, source: share_group_config, scenario: rules/kafka-aborted}
  ready_since: {label: "Production-ready since", type: text, value: "4.2", source: release, not_modelled: never}

traps:
  - {text: "In the default `{{acknowledgement_mode}}` mode the next poll accepts every record of the last one, including any whose error you caught.", source: share_consumer, not_modelled: unanswered-failure}
  - {text: "A released record comes straight back, so a short outage can use up all {{max_deliveries}} deliveries. It is then passed over, with no dead-letter queue.", source: share_config, scenario: rules/kafka-share-outage}
  - {text: "Locks run while records wait in the client. With slow handlers, set `share.acquire.mode` to `record_limit` and poll for few.", source: share_consumer, scenario: rules/kafka-share-locks}
  - {text: "The Java share consumer refuses to start if it is given `auto.offset.reset`. Set `share.auto.offset.reset` on the group, before its first member joins.", source: share_consumer_config, scenario: rules/kafka-share-offset-reset}

sources:
  share_consumer: {title: "KafkaShareConsumer.java", url: "https://github.com/apache/kafka/blob/4.2.0/clients/src/main/java/org/apache/kafka/clients/consumer/KafkaShareConsumer.java", version: "4.2.0"}
  share_config: {title: "ShareGroupConfig.java", url: "https://github.com/apache/kafka/blob/4.2.0/group-coordinator/src/main/java/org/apache/kafka/coordinator/group/modern/share/ShareGroupConfig.java", version: "4.2.0"}
  share_group_config: {title: "GroupConfig.java", url: "https://github.com/apache/kafka/blob/4.2.0/group-coordinator/src/main/java/org/apache/kafka/coordinator/group/GroupConfig.java", version: "4.2.0"}
  share_operations: {title: "Kafka documentation: Managing share groups", url: "https://kafka.apache.org/42/operations/basic-kafka-operations/#managing-share-groups", version: "4.2"}
  release: {title: "Apache Kafka 4.2.0 release announcement", url: "https://github.com/apache/kafka-site/blob/15e48f5daa09d7c61aa96cb719ffb69e16e7e81f/content/en/blog/releases/ak-4.2.0.md", version: "4.2.0"}
  share_consumer_config: {title: "ShareConsumerConfig.java", url: "https://github.com/apache/kafka/blob/4.2.0/clients/src/main/java/org/apache/kafka/clients/consumer/ShareConsumerConfig.java", version: "4.2.0"}
  msk_share: {title: "Share groups (queues) on Amazon MSK", url: "https://docs.aws.amazon.com/msk/latest/developerguide/msk-share-groups.html", version: "undated"}

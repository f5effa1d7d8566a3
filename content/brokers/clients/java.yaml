id: java
name: Kafka's Java client
order: 10
version: "4.2"
brokers: [kafka]
syntax: properties

settings:
  ack: {label: "Automatic commit", name: "enable.auto.commit", type: choice, value: "true", choices: {"true": auto, "false": manual}, source: consumer_config,
    note: "It happens inside `poll`, and covers only what earlier polls returned."}
  commit: {label: "When your code commits", type: choice, value: "batch", choices: {batch: batch, record: record}, source: consumer,
    note: "With automatic commits off, the usual loop calls `commitSync` once after each batch."}
  commit_interval: {label: "Automatic commit interval", name: "auto.commit.interval.ms", type: duration, value: "5s", unit: ms, source: consumer_config}
  prefetch: {label: "Records per poll", name: "max.poll.records", type: count, value: "500", source: consumer_config}
  ack_timeout: {label: "Longest gap between polls", name: "max.poll.interval.ms", type: duration, value: "5m", unit: ms, source: consumer_config,
    note: "It covers the whole batch."}
  session_timeout: {label: "Session timeout", name: "session.timeout.ms", type: duration, value: "45s", min: 6s, max: 30m, unit: ms, source: consumer_config}
  start_from: {label: "Where a new group starts", name: "auto.offset.reset", type: choice, value: "latest", choices: {earliest: earliest, latest: latest}, source: consumer_config}
  assignor: {label: "Assignor", name: "partition.assignment.strategy", type: choice, value: "RangeAssignor", paste: "partition.assignment.strategy=org.apache.kafka.clients.consumer.{value}", source: consumer_config,
    choices: {RangeAssignor: range, RoundRobinAssignor: round-robin, StickyAssignor: sticky, CooperativeStickyAssignor: cooperative, range: range, roundrobin: round-robin, cooperative-sticky: cooperative}}

traps:
  - {text: "A batch that takes longer than {{ack_timeout}} is never committed. The consumer finishes it, joins again and gets the same batch, for ever.", source: consumer_config, scenario: clients/java-slow}
  - {text: "A crash repeats all the work since the last commit, which is at least the batch in hand.", source: consumer, scenario: clients/java-killed}
  - {text: "If your code catches an error and goes on, the next commit covers the failed record.", source: consumer, scenario: clients/java-failure}
  - {text: "During a cooperative rebalance `commitSync` can throw `RebalanceInProgressException`. Commit again in `onPartitionsRevoked`, or the next owner repeats those records.", source: consumer, not_modelled: cooperative-commit}
  - {text: "The producer keeps records without a key on one partition until they fill a batch, so a small burst reaches only one consumer.", source: producer_config, scenario: clients/java-keyless}

sources:
  consumer: {title: "KafkaConsumer.java", url: "https://github.com/apache/kafka/blob/4.2.0/clients/src/main/java/org/apache/kafka/clients/consumer/KafkaConsumer.java", version: "4.2.0"}
  consumer_config: {title: "ConsumerConfig.java", url: "https://github.com/apache/kafka/blob/4.2.0/clients/src/main/java/org/apache/kafka/clients/consumer/ConsumerConfig.java", version: "4.2.0"}
  producer_config: {title: "ProducerConfig.java", url: "https://github.com/apache/kafka/blob/4.2.0/clients/src/main/java/org/apache/kafka/clients/producer/ProducerConfig.java", version: "4.2.0"}

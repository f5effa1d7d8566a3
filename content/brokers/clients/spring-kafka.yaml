id: spring-kafka
name: Spring Kafka
order: 30
version: "4.2"
brokers: [kafka]
syntax: properties
settings_from: java

settings:
  ack: {label: "Automatic commit", name: "spring.kafka.consumer.enable-auto-commit", type: choice, value: "false", choices: {"true": auto, "false": manual}, source: container,
    note: "The container turns it off, and commits for you."}
  commit: {label: "When the container commits", name: "spring.kafka.listener.ack-mode", also: [ackMode], type: choice, value: "BATCH", source: listener,
    choices: {BATCH: batch, RECORD: record, MANUAL: batch, MANUAL_IMMEDIATE: record},
    note: "The manual modes are simulated as a listener that acknowledges each record after its work."}
  concurrency: {label: "Consumers in a container", name: "spring.kafka.listener.concurrency", type: count, value: "1", source: listener}
  prefetch: {label: "Records per poll", name: "spring.kafka.consumer.max-poll-records", type: count, value: "500", source: consumer_config}
  ack_timeout: {label: "Longest gap between polls", name: "spring.kafka.consumer.properties.max.poll.interval.ms", also: [spring.kafka.consumer.max-poll-interval], type: duration, value: "5m", unit: ms, source: consumer_config}
  session_timeout: {label: "Session timeout", name: "spring.kafka.consumer.properties.session.timeout.ms", type: duration, value: "45s", min: 6s, max: 30m, unit: ms, source: consumer_config}
  start_from: {label: "Where a new group starts", name: "spring.kafka.consumer.auto-offset-reset", type: choice, value: "latest", choices: {earliest: earliest, latest: latest}, source: consumer_config}
  isolation: {label: "What consumers see of transactions", name: "spring.kafka.consumer.isolation-level", type: choice, value: "read_uncommitted", choices: {read_committed: read_committed, read_uncommitted: read_uncommitted}, source: consumer_config}
  max_deliveries: {label: "Retries before a record is skipped", name: "FixedBackOff.maxAttempts", type: count, value: "9", offset: 1, paste: "backOff.setMaxAttempts({value})", source: errors,
    note: "The back-off of `DefaultErrorHandler`. With the first try, that is one delivery more."}
  retry_delay: {label: "Wait between tries", name: "FixedBackOff.interval", type: duration, value: "0s", unit: ms, paste: "backOff.setInterval({value})", source: errors,
    note: "The consumer's thread sleeps, so it does not poll."}
  dead_letter: {label: "Dead-letter topic", name: "DeadLetterPublishingRecoverer", type: text, paste: "new DefaultErrorHandler(new DeadLetterPublishingRecoverer(template), backOff)", source: errors,
    note: "Without it, the record is logged and its offset committed."}

traps:
  - {text: "A failing record is retried {{max_deliveries}} times with no wait, then logged and skipped. An outage of a second loses records.", source: errors, scenario: clients/spring-kafka-failure}
  - {text: "Offsets are committed after the whole batch, so a killed worker's batch is handled again from its start.", source: listener, scenario: clients/spring-kafka-killed}
  - {text: "Up to {{prefetch}} records must be finished within {{ack_timeout}}, or the batch is repeated for ever.", source: consumer_config, scenario: clients/spring-kafka-slow}
  - {text: "A record that cannot be deserialized never reaches the error handler's count, and blocks its partition for good. Wrap the deserializer in `ErrorHandlingDeserializer`.", source: errors, not_modelled: poison}

sources:
  container: {title: "KafkaMessageListenerContainer.java", url: "https://github.com/spring-projects/spring-kafka/blob/3f3cf7d88/spring-kafka/src/main/java/org/springframework/kafka/listener/KafkaMessageListenerContainer.java", version: "4.2"}
  listener: {title: "Spring Kafka: message listener containers", url: "https://github.com/spring-projects/spring-kafka/blob/3f3cf7d88/spring-kafka-docs/src/main/antora/modules/ROOT/pages/kafka/receiving-messages/message-listener-container.adoc", version: "4.2"}
  errors: {title: "Spring Kafka: handling exceptions", url: "https://github.com/spring-projects/spring-kafka/blob/3f3cf7d88/spring-kafka-docs/src/main/antora/modules/ROOT/pages/kafka/annotation-error-handling.adoc", version: "4.2"}
  consumer_config: {title: "ConsumerConfig.java", url: "https://github.com/apache/kafka/blob/4.2.0/clients/src/main/java/org/apache/kafka/clients/consumer/ConsumerConfig.java", version: "4.2.0"}

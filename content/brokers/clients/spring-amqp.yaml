id: spring-amqp
name: Spring AMQP
order: 40
version: "4.2"
brokers: [rabbitmq, rabbitmq-quorum]
syntax: properties

settings:
  ack: {label: "Acknowledge mode", name: "spring.rabbitmq.listener.simple.acknowledge-mode", also: [acknowledgeMode], type: choice, value: "AUTO", choices: {AUTO: manual, MANUAL: manual, NONE: auto}, source: container,
    note: "`AUTO` acknowledges once the listener has returned. RabbitMQ's automatic acknowledgement is `NONE`."}
  prefetch: {label: "Prefetch", name: "spring.rabbitmq.listener.simple.prefetch", type: count, value: "250", zero: unlimited, source: container, note: "For each consumer."}
  concurrency: {label: "Consumers in a container", name: "spring.rabbitmq.listener.simple.concurrency", also: [concurrentConsumers], type: count, value: "1", source: boot}
  on_failure: {label: "Requeue a failed message", name: "spring.rabbitmq.listener.simple.default-requeue-rejected", also: [defaultRequeueRejected], type: choice, value: "true", choices: {"true": retry, "false": reject}, source: container}
  client_retry: {label: "Retry interceptor", name: "spring.rabbitmq.listener.simple.retry.enabled", type: bool, value: "false", source: boot,
    note: "It retries on the consumer's thread, and rejects the message after the last try."}
  client_retries: {label: "Retries of the interceptor", name: "spring.rabbitmq.listener.simple.retry.max-retries", type: count, value: "3", offset: 1, source: boot}
  retry_delay: {label: "First wait of the interceptor", name: "spring.rabbitmq.listener.simple.retry.initial-interval", type: duration, value: "1s", unit: ms, source: boot}
  retry_multiplier: {label: "Growth of that wait", name: "spring.rabbitmq.listener.simple.retry.multiplier", type: text, value: "1", source: boot}
  retry_max_delay: {label: "Longest wait of the interceptor", name: "spring.rabbitmq.listener.simple.retry.max-interval", type: duration, value: "10s", unit: ms, source: boot}

traps:
  - {text: "A message whose listener throws is requeued at once. On a classic queue it loops for ever, and a quorum queue drops it at its delivery limit.", source: container, scenario: clients/spring-amqp-failure}
  - {text: "The first consumer takes {{prefetch}} messages. With slow listeners, a consumer that joins later has nothing to do, and the broker's timeout runs for all that are held.", source: container, scenario: clients/spring-amqp-slow}
  - {text: "`NONE`, and not `AUTO`, is the mode that loses messages. A killed worker then loses all that had been sent to it.", source: container, scenario: clients/spring-amqp-no-acks}

sources:
  container: {title: "AbstractMessageListenerContainer.java", url: "https://github.com/spring-projects/spring-amqp/blob/94df52195/spring-rabbit/src/main/java/org/springframework/amqp/rabbit/listener/AbstractMessageListenerContainer.java", version: "4.2"}
  boot: {title: "Spring Boot: RabbitProperties.java", url: "https://github.com/spring-projects/spring-boot/blob/02e962c90c4158d12e14109dbac7d8a59ff869be/module/spring-boot-amqp/src/main/java/org/springframework/boot/amqp/autoconfigure/RabbitProperties.java", version: "Spring Boot 4"}

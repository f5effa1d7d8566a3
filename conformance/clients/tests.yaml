# docs/conformance-clusters.md explains these keys.

# What runs on every change.
short:
  - java-endless-rebalance-auto
  - java-killed-batch-commit
  - librdkafka-killed-after-commit
  - spring-kafka-poison
  - spring-amqp-poison-quorum
  - celery-killed
  - celery-killed-acks-late-rabbitmq
  - bullmq-attempts
  - bullmq-kills-every-worker

differ:
  java-deploy-cooperative-manual: >-
    A cooperative consumer goes on reading during a rebalance, and `commitSync` then throws `RebalanceInProgressException`. This
    program does not commit again in `onPartitionsRevoked`, so the next owner repeats those records. A rebalance takes no time in the
    simulator, which therefore shows too few duplicates. The number of rebalances agrees.

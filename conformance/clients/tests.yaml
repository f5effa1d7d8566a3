# docs/conformance-clusters.md explains these keys.

# What runs on every change.
short:
  - java-endless-rebalance-auto
  - java-killed-batch-commit
  - java-deploy-cooperative
  - librdkafka-killed-after-commit
  - spring-kafka-poison
  - spring-amqp-poison-quorum
  - celery-killed
  - celery-killed-acks-late-rabbitmq
  - bullmq-attempts
  - bullmq-kills-every-worker

# docs/conformance-clusters.md explains these keys.

# What runs on every change. Scenarios with the same faults share a cluster.
short:
  - kafka-frozen-followers-acks-0
  - kafka-frozen-followers-acks-1
  - kafka-frozen-followers-acks-all
  - kafka-frozen-followers-no-retries
  - rabbitmq-classic-no-confirms
  - rabbitmq-classic-node-down
  - rabbitmq-classic-persistent
  - rabbitmq-classic-transient
  - rabbitmq-quorum-leader-killed
  - jetstream-leader-killed
  - jetstream-leader-killed-resend
  - jetstream-no-ack
  - redis-replica-cut
  - redis-replica-cut-wait
  - redis-restart-empties-replica

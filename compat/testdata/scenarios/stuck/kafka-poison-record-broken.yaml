# After https://github.com/vert-x3/vertx-kafka-client/issues/220
title: One bad record stops a Kafka partition
description: The consumer cannot parse the third record and seeks back to it for ever, so the two behind it never run.
broker: kafka
until: 10s
producers:
  - {count: 5}
groups:
  - name: billing
    handler: {time: 1s, poison: [3]}
expect:
  billing.acked: 2
  billing.failures: 8
  billing.held: 3
  findings.head-of-line-blocking: 1

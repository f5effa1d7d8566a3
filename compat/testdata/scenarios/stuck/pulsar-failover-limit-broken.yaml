# After https://github.com/apache/pulsar/issues/4100
title: Pulsar ignores the dead-letter policy on Failover
description: Only the shared subscription types count redeliveries, so the limit of three is never reached.
broker: pulsar
until: 95s
producers:
  - {count: 1}
groups:
  - name: ingest
    subscription: failover
    ack_timeout: 10s
    on_failure: ignore
    native: {maxRedeliverCount: 3}
    handler: {time: 1s, poison: [1]}
expect:
  ingest.deliveries: 10
  ingest.dead_lettered: 0
  findings.retry-loop: 1
  findings.unsupported-setting: 1

# After https://github.com/aio-libs/aiokafka/issues/848
title: A long job sends a Kafka group round in circles
description: The job takes seven minutes and the consumer must poll every five, so each one that takes it is evicted and its commit refused.
broker: kafka
until: 1000s
producers:
  - {count: 1}
groups:
  - name: reports
    workers: 2
    ack_timeout: 5m
    handler: {time: 7m}
expect:
  reports.runs: 4
  reports.timeouts: 3
  reports.acked: 0
  reports.held: 1
  findings.timeout-below-handler-time: 1

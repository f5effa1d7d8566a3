# After https://jepsen.io/analyses/nats-2.12.1
title: A power cut takes acknowledged messages
description: JetStream flushes every two minutes. All three replicas lose power a minute after a flush, and with it the last four messages.
broker: jetstream
cluster: {nodes: 3}
topics:
  - {name: orders, replicas: 3, sync_interval: 2m}
producers:
  - {count: 12, start: 5s, rate: 4/min}
groups:
  - {name: billing, join_at: 4m}
events:
  - {at: 3m, for: 10s, power_cut: [1, 2, 3]}
expect:
  confirmed: 12
  confirmed_lost: 4
  findings.confirmed-lost: 1

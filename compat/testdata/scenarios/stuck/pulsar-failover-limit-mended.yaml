title: A Shared subscription counts
description: After the first delivery and three more, the message goes to the dead-letter topic.
broker: pulsar
until: 95s
producers:
  - {count: 1}
groups:
  - name: ingest
    subscription: shared
    ack_timeout: 10s
    on_failure: ignore
    native: {maxRedeliverCount: 3}
    handler: {time: 1s, poison: [1]}
expect:
  ingest.deliveries: 4
  ingest.dead_lettered: 1

title: librdkafka commits past a failed record
description: The third record's offset was stored when it was handed over.
broker: kafka
producers:
  - {count: 10}
groups:
  - name: billing
    client: librdkafka
    on_failure: ignore
    handler: {time: 500ms, poison: [3]}
expect:
  billing.acked: 9
  billing.lost: 1

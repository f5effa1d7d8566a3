title: The handler fails and says nothing
description: The second message fails once and is neither acknowledged nor returned. Kafka's next commit passes over it.
broker: kafka
until: 3m
topics:
  - {name: payments}
producers:
  - {count: 4}
groups:
  - {name: ledger, on_failure: ignore, handler: {time: 1s, fail_first: {2: 1}}}
expect:
  ledger.acked: 3
  ledger.lost: 1

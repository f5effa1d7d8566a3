title: The Java consumer commits past a caught error
description: The handler logs the third record's error and goes on, and the next commit covers it.
broker: kafka
producers:
  - {count: 10}
groups:
  - name: billing
    client: java
    on_failure: ignore
    handler: {time: 500ms, poison: [3]}
expect:
  billing.acked: 9
  billing.lost: 1

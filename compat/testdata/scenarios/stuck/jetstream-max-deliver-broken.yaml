# After https://github.com/nats-io/nats-server/issues/5564
title: MaxDeliver is not a dead-letter queue
description: After three deliveries the message is offered no more, yet it stays in the work queue.
broker: jetstream
topics:
  - {name: jobs, native: {Retention: workqueue}}
producers:
  - {count: 1}
groups:
  - name: worker
    ack_timeout: 1s
    max_deliveries: 3
    on_failure: ignore
    handler: {time: 100ms, poison: [1]}
expect:
  worker.deliveries: 3
  worker.dead_lettered: 0
  worker.held: 1
  findings.exhausted-still-stored: 1

title: The application moves what is exhausted
description: Code of your own listens for the advisory, copies the message to another stream and deletes it.
broker: jetstream
topics:
  - {name: jobs, native: {Retention: workqueue}}
producers:
  - {count: 1}
groups:
  - name: worker
    ack_timeout: 1s
    max_deliveries: 3
    dead_letter: true
    on_failure: ignore
    handler: {time: 100ms, poison: [1]}
expect:
  worker.deliveries: 3
  worker.dead_lettered: 1
  worker.held: 0

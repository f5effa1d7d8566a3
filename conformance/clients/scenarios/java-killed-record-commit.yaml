title: With a commit after each record, a killed worker repeats only the one in hand
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: java
    ack: manual
    commit: record
    native: {session.timeout.ms: 6000}
    handler: {time: [50ms, 50ms, 50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2500ms, for: 1s, crash: billing/1}

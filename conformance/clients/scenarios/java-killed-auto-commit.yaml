title: Automatic commits happen inside poll, so a killed worker repeats its batch and loses nothing
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: java
    native: {session.timeout.ms: 6000}
    handler: {time: [50ms, 50ms, 50ms, 50ms, 9s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 7500ms, for: 1s, crash: billing/1}

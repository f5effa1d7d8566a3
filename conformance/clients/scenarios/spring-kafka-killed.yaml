title: By default the batch is committed at its end, so a killed worker repeats it
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-kafka
    native: {session.timeout.ms: 6000}
    handler: {time: [50ms, 50ms, 50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2500ms, for: 1s, crash: billing/1}

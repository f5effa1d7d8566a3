title: With ack-mode record, a killed worker repeats only the record in hand
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-kafka
    native: {session.timeout.ms: 6000, spring.kafka.listener.ack-mode: record}
    handler: {time: [50ms, 50ms, 50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2500ms, for: 1s, crash: billing/1}

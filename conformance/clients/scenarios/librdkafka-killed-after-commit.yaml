title: The automatic commit covers the record in hand, so a killed worker loses it
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: librdkafka
    native: {session.timeout.ms: 6000}
    handler: {time: [50ms, 50ms, 50ms, 50ms, 9s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 7500ms, for: 1s, crash: billing/1}

title: Storing each offset after the handler makes automatic commits safe
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: librdkafka
    native: {session.timeout.ms: 6000, enable.auto.offset.store: false}
    handler: {time: [50ms, 50ms, 50ms, 50ms, 9s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 7500ms, for: 1s, crash: billing/1}

title: A worker that is killed before the next automatic commit repeats its work
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: librdkafka
    native: {session.timeout.ms: 6000, auto.commit.interval.ms: 15000}
    handler: {time: [50ms, 50ms, 50ms, 50ms, 4s, 50ms, 50ms, 50ms, 50ms, 50ms]}
events:
  - {at: 2500ms, for: 1s, crash: billing/1}

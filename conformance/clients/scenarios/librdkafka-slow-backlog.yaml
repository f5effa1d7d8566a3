title: A backlog that outlasts max.poll.interval.ms is harmless, as each poll takes one record
broker: kafka
producers: [{count: 20}]
groups:
  - name: billing
    client: librdkafka
    ack_timeout: 6s
    native: {session.timeout.ms: 6000}
    handler: {time: 600ms}

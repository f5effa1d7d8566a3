title: A batch that outlasts max.poll.interval.ms is never committed
broker: kafka
until: 22s
producers: [{count: 30}]
groups:
  - name: billing
    client: java
    ack: manual
    prefetch: 10
    ack_timeout: 3s
    handler: {time: 600ms}

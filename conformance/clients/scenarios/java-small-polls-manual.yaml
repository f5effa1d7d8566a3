title: Polls of two records stay within max.poll.interval.ms
broker: kafka
producers: [{count: 30}]
groups:
  - name: billing
    client: java
    ack: manual
    prefetch: 2
    ack_timeout: 3s
    handler: {time: 600ms}

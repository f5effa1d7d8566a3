title: Automatic commits keep up with polls of two records
broker: kafka
producers: [{count: 30}]
groups:
  - name: billing
    client: java
    prefetch: 2
    ack_timeout: 3s
    handler: {time: 600ms}

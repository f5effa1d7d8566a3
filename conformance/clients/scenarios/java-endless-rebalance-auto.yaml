title: Automatic commits loop on a slow batch in the same way
broker: kafka
until: 22s
producers: [{count: 30}]
groups:
  - name: billing
    client: java
    prefetch: 10
    ack_timeout: 3s
    handler: {time: 600ms}

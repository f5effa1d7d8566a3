title: With the server-side protocol, each stop and each start is a rebalance
broker: kafka
topics: [{name: orders, partitions: 6}]
producers: [{count: 60, rate: 2/s}]
groups:
  - name: billing
    client: java
    workers: 3
    ack: manual
    startup: 4s
    native: {group.protocol: consumer}
events:
  - {at: 2s, deploy: billing, max_unavailable: 1, max_surge: 0}

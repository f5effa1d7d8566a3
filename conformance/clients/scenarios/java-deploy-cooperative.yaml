title: With cooperative assignment, each start takes two rebalances
broker: kafka
topics: [{name: orders, partitions: 6}]
producers: [{count: 60, rate: 2/s}]
groups:
  - name: billing
    client: java
    workers: 3
    startup: 4s
    native: {partition.assignment.strategy: org.apache.kafka.clients.consumer.CooperativeStickyAssignor}
events:
  - {at: 2s, deploy: billing, max_unavailable: 1, max_surge: 0}

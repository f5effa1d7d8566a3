title: The autoscaler stops at the number of partitions
broker: kafka
topics:
  - {name: orders, partitions: 4}
producers:
  - {rate: 8/s, for: 4m}
groups:
  - name: billing
    prefetch: 10
    native: {group.protocol: consumer}
    autoscale: {min: 1, max: 30}
    handler: {time: 1s}
expect:
  billing.peak_workers: 4
  findings.partitions-cap-scaling: 1

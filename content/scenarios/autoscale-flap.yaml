title: Steady traffic, and an autoscaler that never settles
broker: sqs
until: 30m
producers:
  - {rate: 2/s, for: 30m}
groups:
  - name: billing
    workers: 5
    prefetch: 1
    startup: 10s
    autoscale: {min: 1, max: 20}
    handler: {time: 2s}
expect:
  findings.autoscaler-flapped: 1

title: An autoscaler meets a tenfold peak
broker: sqs
until: 12m
producers:
  - rate: {0s: 1/s, 2m: 10/s, 6m: 1/s, 12m: 0/s}
groups:
  - name: billing
    prefetch: 1
    startup: 45s
    autoscale: {min: 2, max: 20}
    handler: {time: 1s}
expect:
  billing.lost: 0
  findings.autoscaler-late: 1

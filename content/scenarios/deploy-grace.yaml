title: A deploy kills jobs that need more than the grace period
broker: rabbitmq
producers:
  - {count: 2}
groups:
  - {name: reports, workers: 2, prefetch: 1, grace: 30s, handler: {time: 90s}}
events:
  - {at: 20s, deploy: reports, max_surge: 2}
expect:
  reports.runs: 4
  findings.grace-too-short: 1

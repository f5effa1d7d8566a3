title: A rolling deploy of four workers
broker: sqs
producers:
  - {rate: 2/s, for: 100s}
groups:
  - {name: billing, workers: 4, prefetch: 1, startup: 15s, handler: {time: 1500ms}}
events:
  - {at: 10s, deploy: billing, max_unavailable: 1, max_surge: 1}
expect:
  billing.peak_workers: 5
  billing.duplicates: 0

title: A rolling restart of three Kafka consumers
broker: kafka
topics:
  - {name: orders, partitions: 6}
producers:
  - {rate: 1/s, for: 1m}
groups:
  - name: billing
    workers: 3
    prefetch: 1
    startup: 10s
    handler: {time: [500ms, 500ms, 500ms, 500ms, 500ms, 500ms, 8s]}
events:
  - {at: 8s, deploy: billing, max_unavailable: 1, max_surge: 0}
expect:
  billing.duplicates: 0
  findings.deploy-stopped-group: 1

title: A visibility timeout above the longest countdown
description: The task now runs once. In return, a killed worker's tasks wait three hours to come back.
broker: redis-list
producers:
  - {count: 1, delay: 150m}
groups:
  - name: billing
    client: celery
    native: {visibility_timeout: 10800}
    handler: {time: 1s}
expect:
  billing.deliveries: 1
  billing.runs: 1

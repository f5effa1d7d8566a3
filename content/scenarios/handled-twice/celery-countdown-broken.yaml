# After https://github.com/celery/kombu/issues/337
title: A countdown outlasts the visibility timeout
description: A Celery task that is due in two and a half hours waits in the worker. Each hour it is delivered again, and all three copies run.
broker: redis-list
producers:
  - {count: 1, delay: 150m}
groups:
  - name: billing
    client: celery
    handler: {time: 1s}
expect:
  billing.deliveries: 3
  billing.runs: 3
  findings.delay-outlasts-timeout: 1

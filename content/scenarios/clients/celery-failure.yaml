title: Celery runs a failing task once
description: The third task raises. It is acknowledged all the same, and not retried.
broker: redis-list
producers:
  - {count: 10}
groups:
  - name: billing
    client: celery
    handler: {time: 500ms, fail_first: {3: 1}}
expect:
  billing.runs: 10
  billing.lost: 1

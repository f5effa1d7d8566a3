title: Celery loses the task of a killed worker
description: The fifth task was acknowledged as it started. The four that were only prefetched come back.
broker: redis-list
producers:
  - {count: 10}
groups:
  - name: billing
    client: celery
    native: {visibility_timeout: 10}
    handler: {time: 1s}
events:
  - {at: 4500ms, for: 1s, crash: billing/1}
expect:
  billing.acked: 9
  billing.lost: 1
  billing.deliveries: 14

title: Celery runs the tasks behind a long one twice
description: Four tasks wait in the first worker until their visibility timeout sends them to the second. The first runs them too.
broker: redis-list
producers:
  - {count: 10}
groups:
  - name: billing
    client: celery
    native: {visibility_timeout: 3}
    handler: {time: [500ms, 500ms, 14s, 500ms, 500ms, 500ms, 500ms, 500ms, 500ms, 500ms]}
events:
  - {at: 5s, scale: billing, to: 2}
expect:
  billing.acked: 10
  billing.duplicates: 4

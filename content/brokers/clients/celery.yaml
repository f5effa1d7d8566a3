id: celery
name: Celery
order: 50
version: "5.6"
brokers: [rabbitmq, rabbitmq-quorum, sqs, redis-list]
syntax: python

terms:
  message: "task"
  worker: "worker"

settings:
  ack: {label: "Acknowledge after the task", name: "task_acks_late", also: [acks_late], type: choice, value: "false", choices: {"true": manual, "false": auto}, source: defaults,
    note: "Off, a task is acknowledged just before it starts. Those that are only prefetched are safe."}
  ack_timeout: {label: "Visibility timeout", name: "visibility_timeout", type: duration, value: "1h", unit: s, only: [redis-list, sqs], value_on: {sqs: 30m}, source: redis,
    paste: 'broker_transport_options = {"visibility_timeout": {value}}', note: "On Redis. On SQS the default is 30 minutes. It is never renewed."}
  concurrency: {label: "Processes in a worker", name: "worker_concurrency", type: count, value: "1", source: defaults,
    note: "Celery starts one for each core. A scenario has one unless it says more."}
  prefetch_multiplier: {label: "Tasks prefetched for each process", name: "worker_prefetch_multiplier", type: count, value: "4", zero: unlimited, source: defaults}
  retry_on: {label: "Exceptions that are retried", name: "autoretry_for", type: text, paste: "autoretry_for = (Exception,)", source: autoretry,
    note: "An option of the task. A scenario that sets a limit or a delay for retries has them too."}
  client_retries: {label: "Retries", name: "max_retries", type: count, value: "3", offset: 1, source: task}
  retry_delay: {label: "Wait before a retry", name: "default_retry_delay", type: duration, value: "3m", unit: s, source: task}
  retry_backoff: {label: "Double each wait", name: "retry_backoff", type: text, source: autoretry, note: "`True`, or the first wait in seconds. Each wait is drawn at random up to its value."}
  retry_max_delay: {label: "Longest doubled wait", name: "retry_backoff_max", type: duration, value: "10m", unit: s, source: autoretry}
  requeue_on_crash: {label: "Requeue a task whose process dies", name: "task_reject_on_worker_lost", also: [reject_on_worker_lost], type: bool, value: "false", source: defaults,
    note: "It needs `task_acks_late`. In a scenario that sets it, on or off, `handler.crash` kills only the task's process and not the whole worker."}
  delay: {label: "Countdown", name: "countdown", type: duration, scope: producer, source: redis,
    note: "A worker takes the task at once and holds it, unacknowledged, until it is due. On a quorum queue the broker holds it."}

facts:
  restore_interval: {label: "How often a worker looks for overdue tasks in Redis", type: duration, value: "100s", source: kombu, not_modelled: timeout, only: [redis-list],
    note: "A worker also looks as it starts. The run assumes the worst: a task first comes back the moment that it is overdue."}

traps:
  - {text: "A task is acknowledged before it runs, so a worker that is killed loses it.", source: defaults, scenario: clients/celery-killed}
  - {text: "A task that raises is acknowledged too, even with `task_acks_late`. It is not retried, and no dead-letter queue sees it.", source: task, scenario: clients/celery-failure}
  - {text: "The visibility timeout runs for prefetched tasks. Those that wait behind a long one are sent to another worker, and run twice.", source: redis, scenario: clients/celery-slow}
  - {text: "A countdown longer than the visibility timeout is delivered again each time that passes, and every copy runs when it is due.", source: redis, scenario: handled-twice/celery-countdown-broken}

sources:
  defaults: {title: "Celery: defaults.py", url: "https://github.com/celery/celery/blob/5dc781f0b/celery/app/defaults.py", version: "5.6"}
  task: {title: "Celery: task.py", url: "https://github.com/celery/celery/blob/5dc781f0b/celery/app/task.py", version: "5.6"}
  autoretry: {title: "Celery: autoretry.py", url: "https://github.com/celery/celery/blob/5dc781f0b/celery/app/autoretry.py", version: "5.6"}
  redis: {title: "Celery: using Redis", url: "https://github.com/celery/celery/blob/5dc781f0b/docs/getting-started/backends-and-brokers/redis.rst", version: "5.6"}
  kombu: {title: "Kombu: the Redis transport", url: "https://github.com/celery/kombu/blob/9ee8595b/kombu/transport/redis.py", version: "5.6"}

id: bullmq
name: BullMQ
order: 60
version: "6.2"
brokers: [redis-list]
syntax: javascript

terms:
  message: "job"
  group: "queue"

settings:
  concurrency: {label: "Jobs at once in a worker", name: "concurrency", type: count, value: "1", source: worker}
  ack_timeout: {label: "Lock on a job", name: "lockDuration", type: duration, value: "30s", unit: ms, source: worker}
  extend: {label: "Lock renewal", type: bool, value: "true", source: worker, note: "A timer renews the lock, so it needs a free event loop."}
  stall_check: {label: "Check for stalled jobs", name: "stalledInterval", type: duration, value: "30s", unit: ms, source: worker,
    note: "A job whose lock has run out returns at the next check. The run waits the whole interval."}
  max_stalls: {label: "Stalls before a job fails", name: "maxStalledCount", type: count, value: "1", offset: 1, source: stalled,
    note: "They are counted apart from `attempts`."}
  max_deliveries: {label: "Attempts", name: "attempts", type: count, value: "1", zero: default, source: retries, note: "An option of the job. It counts the first run."}
  retry_delay: {label: "Wait before a retry", name: "backoff.delay", also: [backoff], type: duration, unit: ms, paste: "backoff: {delay: {value}}", source: retries}
  retry_curve: {label: "Growth of that wait", name: "backoff.type", type: choice, value: "fixed", choices: {fixed: fixed, exponential: exponential}, source: retries}
  dead_letter: {label: "The failed set", type: text, source: retries, note: "A run counts the jobs in it as dead-lettered, and `redrive` retries them."}
  remove_failed: {label: "Delete a job that has failed", name: "removeOnFail", type: bool, value: "false", source: retries}
  delay: {label: "Delay of a job", name: "delay", type: duration, scope: producer, source: job}

traps:
  - {text: "A job that throws is not retried unless it has `attempts`. It goes to the failed set, where nothing looks at it.", source: retries, scenario: clients/bullmq-failure}
  - {text: "A job that blocks the event loop for {{ack_timeout}} cannot renew its lock. It counts as stalled, and runs again while it is still running.", source: stalled, scenario: clients/bullmq-slow}
  - {text: "A job that kills its worker stalls every other job in that worker. The second time, they all fail with it.", source: stalled, scenario: lost/job-kills-worker-broken}

sources:
  worker: {title: "BullMQ: worker.ts", url: "https://github.com/taskforcesh/bullmq/blob/352d3c72bf/src/classes/worker.ts", version: "6.2"}
  job: {title: "BullMQ: job.ts", url: "https://github.com/taskforcesh/bullmq/blob/352d3c72bf/src/classes/job.ts", version: "6.2"}
  stalled: {title: "BullMQ: stalled jobs", url: "https://github.com/taskforcesh/bullmq/blob/352d3c72bf/docs/gitbook/guide/workers/stalled-jobs.md", version: "6.2"}
  retries: {title: "BullMQ: retrying failing jobs", url: "https://github.com/taskforcesh/bullmq/blob/352d3c72bf/docs/gitbook/guide/retrying-failing-jobs.md", version: "6.2"}

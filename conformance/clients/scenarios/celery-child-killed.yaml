title: Even with acks_late, a task whose child process is killed is lost
broker: redis-list
producers: [{count: 10}]
groups:
  - name: billing
    client: celery
    native: {acks_late: true, task_reject_on_worker_lost: false}
    handler: {time: 50ms, crash: [3]}

title: TOUCH while the job runs
description: Each TOUCH restarts the timeout, so the job runs once.
broker: nsq
producers:
  - {count: 1}
groups:
  - name: crawl
    workers: 2
    max_deliveries: 2
    extend: true
    handler: {time: 70s}
expect:
  crawl.runs: 1
  crawl.acked: 1

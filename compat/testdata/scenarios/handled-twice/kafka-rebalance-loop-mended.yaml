title: The poll interval outlasts the job
description: With ten minutes between polls, the job runs once and its offset is committed.
broker: kafka
until: 1000s
producers:
  - {count: 1}
groups:
  - name: reports
    workers: 2
    ack_timeout: 10m
    handler: {time: 7m}
expect:
  reports.runs: 1
  reports.acked: 1

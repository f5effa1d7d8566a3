title: One failure in a window of five
description: A worker holds five messages and the third fails once. Only that one comes back.
broker: nsq
producers:
  - {count: 5}
groups:
  - name: mailer
    workers: 1
    prefetch: 5
    retry: {delay: 3s}
    handler: {time: 1s, fail_first: {3: 1}}
expect:
  mailer.acked: 5
  mailer.runs: 6
  mailer.duplicates: 0

# After https://github.com/nsqio/nsq/issues/729
title: NSQ refuses a late FIN, and the client gives up
description: The job takes 70 s against a timeout of 60 s. It runs to the end twice, neither FIN counts, and the third delivery is discarded.
broker: nsq
producers:
  - {count: 1}
groups:
  - name: crawl
    workers: 2
    max_deliveries: 2
    handler: {time: 70s}
expect:
  crawl.deliveries: 3
  crawl.runs: 2
  crawl.duplicates: 1
  crawl.lost: 1
  findings.timeout-below-handler-time: 1

# After https://github.com/demisto/content/pull/19125
title: SQS hands a message out again while it is being handled
description: The handler takes 7 s and the message is hidden for only 5, so a second worker starts on it too.
broker: sqs
producers:
  - {count: 12, rate: 6/min}
groups:
  - name: billing
    workers: 2
    ack_timeout: 5s
    handler: {time: 7s}
expect:
  billing.runs: 24
  billing.duplicates: 12
  findings.timeout-below-handler-time: 1

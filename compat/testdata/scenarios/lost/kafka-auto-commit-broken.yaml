# After https://github.com/confluentinc/librdkafka/issues/1122
title: Auto-commit skips a record after a crash
description: The offset is committed at 5 s, while the handler is still at work. The consumer crashes at 7 s and resumes after that record.
broker: kafka
producers:
  - {count: 2}
groups:
  - name: billing
    ack: auto
    handler: {time: 10s}
events:
  - {at: 7s, crash: billing/1, for: 1s}
expect:
  billing.acked: 1
  billing.lost: 1
  findings.auto-ack-loss: 1

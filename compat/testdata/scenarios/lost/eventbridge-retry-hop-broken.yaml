# After https://github.com/aws/aws-cdk/issues/25423
title: An EventBridge rule does not govern Lambda's retries
description: The rule says no retries and has a dead-letter queue. Both cover only the hand-off, so Lambda tries three times and drops the event.
broker: eventbridge
producers:
  - {count: 1}
groups:
  - name: notify
    runner: lambda
    invoke: async
    native:
      RetryPolicy: {MaximumRetryAttempts: 0}
      DeadLetterConfig: {Arn: rule-dead-letters}
    handler: {time: 1s, poison: [1]}
expect:
  notify.runs: 3
  notify.dead_lettered: 0
  notify.lost: 1
  findings.dead-letter-on-wrong-hop: 1

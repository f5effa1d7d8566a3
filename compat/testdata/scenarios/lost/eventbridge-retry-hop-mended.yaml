title: An on-failure destination on the function
description: The event is kept once Lambda has given up.
broker: eventbridge
producers:
  - {count: 1}
groups:
  - name: notify
    runner: lambda
    invoke: async
    dead_letter: true
    native:
      RetryPolicy: {MaximumRetryAttempts: 0}
      DeadLetterConfig: {Arn: rule-dead-letters}
    handler: {time: 1s, poison: [1]}
expect:
  notify.runs: 3
  notify.dead_lettered: 1

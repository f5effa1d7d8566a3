title: The dead-letter queue guards the wrong hop
description: The rule's target has a dead-letter queue, but Lambda accepted the event. After three runs it is discarded.
broker: eventbridge
producers:
  - {count: 3, rate: 2/m}
groups:
  - name: billing
    runner: lambda
    invoke: async
    dead_letter: false
    native: {DeadLetterConfig: rule-dlq}
    handler: {time: 3s, poison: [2]}
expect:
  billing.runs: 5
  billing.lost: 1
  billing.dead_lettered: 0

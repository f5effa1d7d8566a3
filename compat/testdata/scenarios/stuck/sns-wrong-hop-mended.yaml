title: A redrive policy on the queue
description: The queue counts the receives, and moves the message after three.
broker: sns
until: 299s
producers:
  - {count: 1}
groups:
  - name: audit
    runner: lambda
    max_deliveries: 3
    dead_letter: true
    native:
      RedrivePolicy: {deadLetterTargetArn: subscription-dead-letters}
    handler: {time: 1s, poison: [1]}
expect:
  audit.deliveries: 3
  audit.dead_lettered: 1

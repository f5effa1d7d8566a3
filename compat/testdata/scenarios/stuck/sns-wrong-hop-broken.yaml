# After https://github.com/aws/serverless-application-model/issues/3444
title: The SNS dead-letter queue guards the wrong hop
description: The subscription's redrive policy covers SNS to SQS. The failures come after that, so the message circles in the queue.
broker: sns
until: 299s
producers:
  - {count: 1}
groups:
  - name: audit
    runner: lambda
    native:
      RedrivePolicy: {deadLetterTargetArn: subscription-dead-letters}
    handler: {time: 1s, poison: [1]}
expect:
  audit.deliveries: 10
  audit.dead_lettered: 0
  findings.dead-letter-on-wrong-hop: 1

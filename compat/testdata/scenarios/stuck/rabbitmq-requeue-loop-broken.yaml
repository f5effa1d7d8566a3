# After https://github.com/amqp-node/amqplib/issues/488
title: A requeued message spins at the head of the queue
description: A nack puts the message back where it was, at once. With a prefetch of one, the good message behind it never runs.
broker: rabbitmq
until: 10s
producers:
  - {count: 2}
groups:
  - name: mail
    prefetch: 1
    handler: {time: 1s, poison: [1]}
expect:
  mail.failures: 10
  mail.acked: 0
  findings.retry-loop: 1

# After https://github.com/rabbitmq/rabbitmq-server/issues/12857
title: RabbitMQ closes the channel under a backlog
description: No job takes 60 s, but the timeout also runs for the messages that wait in the client. The broker closes the channel and requeues all that it held.
broker: rabbitmq
producers:
  - {count: 5}
groups:
  - name: encode
    prefetch: unlimited
    ack_timeout: 60s
    handler: {time: 25s}
expect:
  encode.acked: 5
  encode.deliveries: "> 5"
  encode.duplicates: "> 0"
  findings.timeout-in-buffer: 1

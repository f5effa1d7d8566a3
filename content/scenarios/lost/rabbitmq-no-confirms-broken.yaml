# After https://github.com/ruby-amqp/hutch/issues/115
title: Without publisher confirms, a send vanishes
description: The broker is down for three seconds. A publish goes into the dead connection, and the producer believes that it was sent.
broker: rabbitmq
producers:
  - {count: 10, rate: 1/s, confirm: none, resend: false}
groups:
  - {name: billing}
events:
  - {at: 3500ms, for: 3s, kill_node: 1}
expect:
  confirmed_lost: ">= 1"
  billing.acked: "< 10"
  findings.confirmed-lost: 1

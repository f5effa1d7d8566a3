title: A dead letter's retention runs on, except on a FIFO queue
description: Both messages are dead-lettered after three days, and read two days later. The standard one is past its four days by then.
broker: sqs
topics:
  - {name: standard}
  - {name: standard-dead, retention: 4d}
  - {name: fifo, broker: sqs-fifo}
  - {name: fifo-dead, broker: sqs-fifo, retention: 4d}
producers:
  - {topic: standard, count: 1}
  - {topic: fifo, count: 1}
groups:
  - {name: standard, topic: standard, ack_timeout: 12h, max_deliveries: 6, dead_letter: standard-dead, handler: {fail_rate: 1}}
  - {name: fifo, topic: fifo, ack_timeout: 12h, max_deliveries: 6, dead_letter: fifo-dead, handler: {fail_rate: 1}}
  - {name: standard-ops, topic: standard-dead, workers: 0}
  - {name: fifo-ops, topic: fifo-dead, workers: 0}
events:
  - {at: 5d, scale: standard-ops, to: 1}
  - {at: 5d, scale: fifo-ops, to: 1}
expect: {standard-ops.lost_by.retention: 1, fifo-ops.acked: 1}

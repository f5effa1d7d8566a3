title: Acknowledged on delivery, then a crash
description: All ten messages count as done once they are sent. The worker dies during the fourth, and seven go with it.
broker: rabbitmq
topics:
  - {name: payments}
producers:
  - {count: 10}
groups:
  - {name: ledger, ack: auto, handler: {time: 1s}}
events:
  - {at: 3500ms, crash: ledger/1, for: 1s}
expect:
  ledger.acked: 3
  ledger.lost: 7

title: Receive one at a time
description: The good message is first received once the bad one has gone.
broker: sqs-fifo
producers:
  - {count: 2, keys: [account-7]}
groups:
  - name: ledger
    prefetch: 1
    max_deliveries: 3
    dead_letter: true
    handler: {time: 1s, poison: [1]}
expect:
  ledger.deliveries: 4
  ledger.acked: 1
  ledger.dead_lettered: 1

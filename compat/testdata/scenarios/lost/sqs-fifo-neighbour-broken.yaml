# After https://github.com/JaidenAshmore/java-dynamic-sqs-listener/issues/369
title: A FIFO neighbour is dead-lettered without running
description: Both messages come in one batch. The second must wait for the first, which fails, yet each receive counts against both.
broker: sqs-fifo
producers:
  - {count: 2, keys: [account-7]}
groups:
  - name: ledger
    prefetch: 10
    max_deliveries: 3
    dead_letter: true
    handler: {time: 1s, poison: [1]}
expect:
  ledger.deliveries: 6
  ledger.runs: 3
  ledger.dead_lettered: 2
  findings.healthy-dead-lettered: 1

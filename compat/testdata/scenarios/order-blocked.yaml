title: One failure holds up the line
description: The first message fails three times. All that shares its partition waits, whatever its key.
broker: kafka
topics:
  - {name: accounts, partitions: 1}
producers:
  - {count: 9, keys: [alice, bob, carol]}
groups:
  - {name: ledger, workers: 3, prefetch: 1, retry: {delay: 4s, multiplier: 1}, handler: {time: 1s, fail_first: {1: 3}}}
expect:
  ledger.out_of_order: 0
  elapsed_ms: 24000

title: A crash between the work and the commit
description: The commit at 5 s covers six records. The worker finishes four more and dies before the next commit, so those are handled again.
broker: kafka
topics:
  - {name: payments}
producers:
  - {count: 12}
groups:
  - {name: ledger, ack: auto, handler: {time: 900ms}, native: {session.timeout.ms: 6000}}
events:
  - {at: 9500ms, crash: ledger/1, for: 6s}
expect:
  ledger.acked: 12
  ledger.lost: 0
  ledger.duplicates: 4

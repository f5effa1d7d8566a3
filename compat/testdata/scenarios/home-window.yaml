title: NSQ pushes into a window, and keeps no order
description: Each worker is sent as many messages as its RDY count allows. Those behind a slow one wait there while later ones finish elsewhere.
broker: nsq
producers:
  - {count: 8, keys: [account-7]}
groups:
  - name: ledger
    workers: 2
    prefetch: 3
    handler: {time: [3s, 500ms, 500ms, 500ms, 500ms, 500ms, 500ms, 500ms]}
expect:
  ledger.acked: 8
  ledger.out_of_order: "> 0"

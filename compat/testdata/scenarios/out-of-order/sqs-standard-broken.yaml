title: Two workers race on one account
description: A standard queue gives an account's updates to both workers, and the quick one overtakes the slow one.
broker: sqs
producers:
  - {count: 12, keys: [account-7]}
groups:
  - name: ledger
    workers: 2
    handler: {time: [3s, 1s]}
expect:
  ledger.out_of_order: "> 0"
  findings.out-of-order: 1

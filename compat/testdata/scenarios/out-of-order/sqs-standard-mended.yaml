title: A FIFO queue locks the account
description: One update of an account is out at a time, so the second worker helps only with other accounts.
broker: sqs-fifo
producers:
  - {count: 12, keys: [account-7]}
groups:
  - name: ledger
    workers: 2
    handler: {time: [3s, 1s]}
expect:
  ledger.out_of_order: 0
  ledger.acked: 12

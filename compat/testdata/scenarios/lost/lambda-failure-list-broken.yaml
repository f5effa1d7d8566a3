# After https://github.com/elastic-ipfs/infrastructure/issues/154
title: Lambda deletes a message that the function listed as failed
description: The function catches the error and returns a list of failures, but the mapping was never told to read it.
broker: sqs
producers:
  - {count: 1}
groups:
  - name: index
    runner: lambda
    on_failure: ignore
    partial_failures: false
    max_deliveries: 3
    dead_letter: true
    handler: {time: 1s, poison: [1]}
expect:
  index.deliveries: 1
  index.lost: 1
  index.dead_lettered: 0
  findings.failure-not-reported: 1

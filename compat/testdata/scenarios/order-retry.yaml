title: A retry is overtaken
description: One worker takes one message at a time. The second fails once, and comes back behind the others.
broker: nsq
topics:
  - {name: accounts}
producers:
  - {count: 5, keys: [alice]}
groups:
  - {name: ledger, prefetch: 1, retry: {delay: 2s}, handler: {time: 1s, fail_first: {2: 1}}}
expect:
  ledger.acked: 5
  ledger.out_of_order: 1

title: The NSQ client discards a message after five tries
description: Nothing keeps it.
broker: nsq
producers: [{count: 1}]
groups: [{name: billing, handler: {poison: [1]}}]
expect: {billing.runs: 5, billing.lost: 1}

title: One large event for two services
description: Four small events and two large ones go to two groups. The largest message that a broker accepts decides how many arrive.
broker: sns
producers:
  - {name: small, count: 4, rate: 1/s, size: 2KiB}
  - {name: large, count: 2, rate: 1/2s, start: 500ms, size: 300KiB}
groups:
  - {name: billing, handler: {time: 300ms}}
  - {name: email, handler: {time: 300ms}}
expect:
  refused: 2
  billing.acked: 4

title: The handler outlasts the timeout
description: Each message takes 7 s and is hidden for 5 s, so a second worker starts it before the first has finished.
broker: sqs
until: 1m
topics:
  - {name: reports}
producers:
  - {count: 3, rate: 6/min}
groups:
  - {name: render, workers: 2, prefetch: 1, ack_timeout: 5s, extend: false, handler: {time: 7s}}
expect:
  render.acked: 3
  render.duplicates: 3

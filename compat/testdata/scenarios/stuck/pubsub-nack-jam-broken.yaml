# After https://github.com/googleapis/nodejs-pubsub/issues/1477
title: Nacked messages fill every slot
description: Two bad messages come back at once into the only two slots, and the three good ones never get a turn.
broker: google-pubsub
until: 10s
producers:
  - {count: 5}
groups:
  - name: parse
    concurrency: 2
    prefetch: 2
    handler: {time: 1s, poison: [1, 2]}
expect:
  parse.failures: 20
  parse.acked: 0
  findings.retry-loop: 1

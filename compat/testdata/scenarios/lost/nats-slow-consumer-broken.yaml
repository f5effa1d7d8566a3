# After https://github.com/nats-io/nats.ts/issues/73
title: A NATS subscriber drops a burst
description: Ten messages arrive at once and the client has room for three. The rest are dropped, and the publisher sees no error.
broker: nats
producers:
  - {count: 10}
groups:
  - name: workers
    prefetch: 3
    handler: {time: 1s}
expect:
  workers.acked: 3
  workers.lost: 7
  refused: 0
  findings.slow-consumer: 1

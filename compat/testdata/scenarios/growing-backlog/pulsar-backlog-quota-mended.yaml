title: Evict from the laggard
description: Producers and the healthy subscription go on. The price is that the laggard loses its oldest five.
broker: pulsar
topics:
  - {name: events, max_length: 5, overflow: drop-head}
producers:
  - {count: 10, rate: 1/s, start: 1s}
groups:
  - name: healthy
    handler: {time: 100ms}
  - name: lagging
    handler: {time: 100ms}
events:
  - {at: 0s, crash: lagging, for: 20s}
expect:
  refused: 0
  healthy.acked: 10
  lagging.lost: 5

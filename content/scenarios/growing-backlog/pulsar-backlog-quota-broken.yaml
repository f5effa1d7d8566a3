# After https://github.com/apache/pulsar/issues/15659
title: One lagging subscription stops the producers
description: The backlog quota is the topic's. Once the stalled subscription reaches it, the healthy one gets nothing more either.
broker: pulsar
topics:
  - {name: events, max_length: 5, overflow: reject-publish}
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
  refused: 5
  healthy.acked: 5
  findings.publish-refused: 1

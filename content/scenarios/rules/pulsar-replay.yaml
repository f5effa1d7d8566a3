title: Pulsar replays only what a retention policy has kept
description: Both subscriptions are rewound. Only the topic that had a retention policy still has its acknowledged messages.
broker: pulsar
topics: [{name: default}, {name: retained, retention: 1d}]
producers:
  - {topic: default, count: 5}
  - {topic: retained, count: 5}
groups:
  - {name: default, topic: default}
  - {name: retained, topic: retained}
events:
  - {at: 1h, rewind: default}
  - {at: 1h, rewind: retained}
expect: {default.runs: 5, retained.runs: 10}

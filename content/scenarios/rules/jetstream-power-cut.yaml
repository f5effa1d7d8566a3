title: JetStream acknowledges before it flushes
description: The stream's only node loses power at 3 min. What came after the flush at 2 min had been acknowledged, and is gone.
broker: jetstream
cluster: {nodes: 3}
producers: [{count: 6, rate: 2/m, start: 10s}]
groups: [{name: billing, workers: 0}]
events: [{at: 3m, for: 5s, power_cut: 1}]
expect: {confirmed: 6, confirmed_lost: 2}

title: The append-only file is flushed every second
description: A power cut at 1.9 s takes the entries since the flush at 1 s.
broker: redis-streams
cluster: {nodes: 1}
topics: [{name: orders, native: {appendonly: "yes"}}]
producers: [{count: 8, rate: 4/s, start: 100ms}]
groups: [{name: billing, workers: 0}]
events: [{at: 1900ms, for: 1s, power_cut: 1}]
expect: {confirmed: 8, confirmed_lost: 4}

title: A power cut takes what Linux has not flushed
description: Every replica loses power at 45 s. The records since the flush at 30 s had been confirmed, and are gone.
broker: kafka
cluster: {nodes: 3}
topics: [{name: orders, replicas: 3, min_in_sync: 2}]
producers: [{count: 9, rate: 12/m, start: 2s}]
groups: [{name: billing, workers: 0}]
events: [{at: 45s, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed: 9, confirmed_lost: 3}

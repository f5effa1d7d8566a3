title: NSQ flushes its disk queue every two seconds
description: With no memory queue, every message goes to disk. A power cut at 3.5 s still takes the one that came after the flush at 2 s.
broker: nsq
cluster: {nodes: 1}
producers: [{count: 3, rate: 1/s, start: 500ms}]
groups: [{name: billing, workers: 0, native: {mem-queue-size: 0}}]
events: [{at: 3500ms, for: 1s, power_cut: 1}]
expect: {confirmed: 3, confirmed_lost: 1}

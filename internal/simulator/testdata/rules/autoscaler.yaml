# The first six are the worked examples of the Kubernetes HPA's and KEDA's documentation. A handler
# that outlasts the run keeps the backlog constant.
title: At twice the target for each worker, the workers double
broker: sqs
until: 1m
producers: [{count: 80}]
groups: [{name: g, workers: 4, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {target: 10}}]
expect: {g.peak_workers: 8}
---
title: At half the target they halve, once the stabilization window of 5 minutes has passed
broker: sqs
until: 10m
producers: [{count: 20}]
groups: [{name: g, workers: 4, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {target: 10}}]
expect: {g.worker_hours: 0.5}
---
title: Within a tolerance of 10% nothing changes
broker: sqs
until: 1m
producers: [{count: 110}]
groups: [{name: g, workers: 10, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {target: 10}}]
expect: {g.peak_workers: 10}
---
title: Every 15 s a group gains 4 workers or doubles, whichever is more, so 1 becomes 5, 10 and 20
broker: sqs
until: 59s
producers: [{count: 1000}]
groups: [{name: g, workers: 1, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {target: 1}}]
expect: {g.peak_workers: 20}
---
title: A stabilization window of 1 minute scales down after 1 minute
broker: sqs
until: 2m
producers: [{count: 20}]
groups: [{name: g, workers: 4, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {target: 10, stabilization: 1m}}]
expect: {g.worker_hours: 0.1}
---
title: 30 messages with a target of 10 make 3 workers
broker: sqs
until: 1m
producers: [{count: 30}]
groups: [{name: g, workers: 1, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {target: 10}}]
expect: {g.peak_workers: 3}
---
title: Just past the tolerance, the count is rounded up
broker: sqs
until: 1m
producers: [{count: 111}]
groups: [{name: g, workers: 10, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {target: 10}}]
expect: {g.peak_workers: 12}
---
title: Looking more often does not lift the limit on growth in 15 s
broker: sqs
until: 15s
producers: [{count: 1000}]
groups: [{name: g, workers: 1, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {target: 1, every: 1s}}]
expect: {g.peak_workers: 5}
---
title: The default target on SQS is 5, and max bounds the result
broker: sqs
until: 5m
producers: [{count: 100}]
groups: [{name: g, workers: 1, prefetch: 1, grace: 0s, ack_timeout: 12h, handler: {time: 10h}, autoscale: {max: 12}}]
expect: {g.peak_workers: 12}
---
title: An idle group scales to zero after the cool-down of 5 minutes
broker: sqs
until: 1h
producers: [{count: 1}]
groups: [{name: g, workers: 3, autoscale: {}}]
expect: {g.worker_hours: 0.25, g.acked: 1}
---
title: From zero, a message waits for KEDA's poll at 30 s, the start-up and its handler
broker: sqs
producers: [{count: 1, start: 1s}]
groups: [{name: g, workers: 0, startup: 20s, handler: {time: 1s}, autoscale: {}}]
expect: {g.latency_ms.max: 50000, drained: true}
---
title: A group without workers of its own starts at min, and never goes below it
broker: sqs
until: 1h
producers: [{count: 1}]
groups: [{name: g, autoscale: {min: 2}}]
expect: {g.worker_hours: 2, g.peak_workers: 2}
---
title: On Kafka the autoscaler stops at the number of partitions
broker: kafka
topics: [{partitions: 3}]
producers: [{count: 3000}]
groups: [{name: g, prefetch: 1, handler: {time: 1s}, autoscale: {max: 30}}]
expect: {g.peak_workers: 3, g.acked: 3000}
---
title: Counting only visible messages, the cool-down kills a 10-minute job on each of its 3 tries
broker: sqs
producers: [{count: 1}]
groups:
  - {name: g, extend: true, max_deliveries: 3, dead_letter: true, grace: 30s, handler: {time: 10m}, autoscale: {count_in_flight: false}}
expect: {g.runs: 3, g.acked: 0, g.dead_lettered: 1}
---
title: Counting messages in flight, that job is delivered once
broker: sqs
producers: [{count: 1}]
groups:
  - {name: g, extend: true, max_deliveries: 3, dead_letter: true, grace: 30s, handler: {time: 10m}, autoscale: {}}
expect: {g.deliveries: 1, g.acked: 1}

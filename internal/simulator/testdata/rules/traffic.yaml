title: 100 a second for a minute is 6,000 messages, the last at 59.99 s
broker: rabbitmq
producers: [{rate: 100/s, for: 1m}]
groups: [{name: g}]
expect: {published: 6000, elapsed_ms: 59990, drained: true}
---
title: Steps of 2 and 10 a second, for 10 s each, counted from the start
broker: rabbitmq
producers: [{start: 1m, rate: {0s: 2/s, 10s: 10/s, 20s: 0/s}}]
groups: [{name: g}]
expect: {published: 120, elapsed_ms: 79900, drained: true}
---
title: Nothing is sent before the first point, or while the rate is 0
broker: rabbitmq
producers: [{rate: {5s: 1/s, 8s: 0, 1m: 60/min}, for: 62s}]
groups: [{name: g, handler: {time: 1s}}]
expect: {published: 5, elapsed_ms: 62000, g.peak_backlog: 1}
---
title: A ramp up to 10 a second and down again sends the area of its triangle
broker: rabbitmq
producers: [{rate: {0s: 0/s, 10s: 10/s, 20s: 0/s}, ramp: true}]
groups: [{name: g}]
# The last message leaves an area of 1 under a slope of 1, so it is sent the square root of 2 seconds before the end.
expect: {published: 100, elapsed_ms: 18585.786}
---
title: Halfway up that ramp the area is 12.5, so messages 1 to 13 are sent
broker: rabbitmq
until: 5s
producers: [{rate: {0s: 0/s, 10s: 10/s, 20s: 0/s}, ramp: true}]
groups: [{name: g}]
expect: {published: 13, drained: false}
---
title: A count ends a curve early
broker: rabbitmq
producers: [{count: 15, rate: {0s: 1/s, 10s: 10/s}}]
groups: [{name: g}]
expect: {published: 15, elapsed_ms: 10400}
---
title: Poisson arrivals on a curve send 10,000, within four standard deviations, and stop with it
broker: rabbitmq
producers: [{rate: {0s: 0/s, 100s: 100/s, 200s: 0/s}, ramp: true, arrivals: poisson}]
groups: [{name: g}]
expect: {published: ["> 9600", "< 10400"], elapsed_ms: ["> 190s", "< 200s"], drained: true}
---
title: Poisson arrivals at one rate stop at the time, and not at a count
broker: rabbitmq
producers: [{rate: 100/s, for: 100s, arrivals: poisson}]
groups: [{name: g}]
expect: {published: ["> 9600", "< 10400"], elapsed_ms: ["> 99s", "< 100s"], drained: true}
---
title: One slow minute shows in the worst minute and hides in the whole run's p99
broker: rabbitmq
producers: [{rate: 1/s, for: 200m}]
groups: [{name: g, workers: 10, prefetch: 1, handler: {time: 100ms}}]
events: [{at: 10m, for: 30s, degrade: g, time: 5s}]
expect: {g.latency_ms.p99: 100, g.worst_minute_p99_ms: 5000, g.peak_backlog: 5}
---
title: End-to-end latency adds up the hops
broker: rabbitmq
topics: [a, b]
producers: [{topic: a, count: 2}]
groups:
  - {name: first, topic: a, handler: {time: 2s, publish: b}}
  - {name: second, topic: b, handler: {time: 1s}}
expect: {first.end_to_end_ms.max: 4000, second.latency_ms.max: 1000, second.end_to_end_ms.max: 5000, second.end_to_end_ms.mean: 4000}
---
title: A degraded dependency fails its share of runs while it lasts, 500 of 1,000 within four standard deviations
broker: rabbitmq
producers: [{rate: 100/s, for: 30s}]
groups: [{name: g, on_failure: reject, dead_letter: true}]
events: [{at: 10s, for: 10s, degrade: g, fail_rate: 50%}]
expect: {g.dead_lettered: ["> 436", "< 564"], g.lost: 0}
---
title: A failed message waits in each tier, holds up nothing on its partition, and is then dead-lettered
broker: kafka
producers: [{count: 3}]
groups: [{name: g, retry: {tiers: [30s, 5m]}, dead_letter: true, handler: {time: 1s, poison: [1]}}]
expect: {g.copies: 3, g.runs: 5, g.dead_lettered: 1, g.latency_ms.max: 3000, elapsed_ms: 333000, findings.head-of-line-blocking: 0}
---
title: A message that succeeds after a tier is timed from its first publish, and is overtaken in its message group
broker: sqs-fifo
producers: [{count: 2, keys: [a]}]
groups: [{name: g, prefetch: 1, retry: {tiers: [45s, 5m]}, handler: {time: 1s, fail_first: {1: 1}}}]
expect: {g.copies: 2, g.acked: 2, g.latency_ms.max: 47000, g.out_of_order: 1, g.timeouts: 0}
---
title: A higher limit on tries repeats the last tier
broker: rabbitmq-quorum
producers: [{count: 1}]
groups: [{name: g, max_deliveries: 4, retry: {tiers: [10s, 1m]}, handler: {poison: [1]}}]
expect: {g.runs: 4, g.lost_by.max-deliveries: 1, elapsed_ms: 130000}

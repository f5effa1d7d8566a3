# The first five are the counts of a rolling restart of 3 consumers on Kafka 4.2.
title: With an eager assignor, each stop and each start is one rebalance
broker: kafka
topics: [{partitions: 6}]
producers: [{rate: 6/s, for: 1m}]
groups: [{name: g, workers: 3, startup: 4s, native: {partition.assignment.strategy: range}}]
events: [{at: 10s, deploy: g, max_unavailable: 1, max_surge: 0}]
expect: {g.rebalances: 6, g.acked: 360, g.peak_workers: 3}
---
title: That holds without a start-up time too
broker: kafka
topics: [{partitions: 6}]
producers: [{rate: 6/s, for: 1m}]
groups: [{name: g, workers: 3, startup: 0s, handler: {time: 100ms}}]
events: [{at: 10s, deploy: g, max_unavailable: 1, max_surge: 0}]
expect: {g.rebalances: 6, g.acked: 360, g.duplicates: 0}
---
title: A cooperative start takes two rebalances, one to revoke and one to assign
broker: kafka
topics: [{partitions: 6}]
producers: [{rate: 6/s, for: 1m}]
groups: [{name: g, workers: 3, startup: 4s, native: {partition.assignment.strategy: cooperative-sticky}}]
events: [{at: 10s, deploy: g, max_unavailable: 1, max_surge: 0}]
expect: {g.rebalances: 9}
---
title: Under the consumer protocol, each stop and each start is one step of the group's epoch
broker: kafka
topics: [{partitions: 6}]
producers: [{rate: 6/s, for: 1m}]
groups: [{name: g, workers: 3, startup: 4s, native: {group.protocol: consumer}}]
events: [{at: 10s, deploy: g, max_unavailable: 1, max_surge: 0}]
expect: {g.rebalances: 6}
---
title: Static members cause no rebalance, and their partitions have no reader while they are away
broker: kafka
topics: [{partitions: 6}]
producers: [{rate: 6/s, for: 1m}]
groups: [{name: g, workers: 3, startup: 4s, static_membership: true}]
events: [{at: 10s, deploy: g, max_unavailable: 1, max_surge: 0}]
expect: {g.rebalances: 0, g.latency_ms.max: ["> 3s", "<= 4s"], g.acked: 360}
---
title: A static member that stays away past its session timeout of 45 s is replaced after all
broker: kafka
topics: [{partitions: 6}]
producers: [{rate: 6/s, for: 1m}]
groups: [{name: g, workers: 3, startup: 50s, native: {group.instance.id: billing}}]
events: [{at: 10s, deploy: g, max_unavailable: 1, max_surge: 0}]
expect: {g.rebalances: 6, g.latency_ms.max: ["> 44s", "<= 45s"]}
---
title: By default a quarter of 8 workers may be extra and a quarter missing
broker: sqs
producers: [{rate: 10/s, for: 5m}]
groups: [{name: g, workers: 8, startup: 30s}]
events: [{at: 1m, deploy: g}]
# Four start at 1 min and four at 1.5 min, and 2 extra exist until the first four are ready.
expect: {g.peak_workers: 10, g.latency_ms.max: 0}
---
title: Replacing every worker at once stops the group for the start-up time
broker: rabbitmq
producers: [{rate: 1/s, for: 2m}]
groups: [{name: g, workers: 3, startup: 40s}]
events: [{at: 10500ms, deploy: g, max_unavailable: 100%, max_surge: 0}]
expect: {g.latency_ms.max: 39500, g.peak_workers: 3}
---
title: A stopping worker finishes its handler within the grace period, and is paid for until then
broker: rabbitmq
producers: [{count: 1}]
groups: [{name: g, grace: 1h, ack_timeout: 2h, handler: {time: 1h}}]
events: [{at: 30m, deploy: g}]
expect: {g.runs: 1, g.acked: 1, g.worker_hours: 1.5}
---
title: After the grace period the worker is killed, and its message starts again
broker: rabbitmq
producers: [{count: 1}]
groups: [{name: g, grace: 30s, handler: {time: 2m}}]
events: [{at: 10s, deploy: g}]
expect: {g.runs: 2, g.acked: 1, g.duplicates: 0, elapsed_ms: 160000}
---
title: A Kafka consumer that is killed never leaves its group, so its partition waits for the session timeout
broker: kafka
producers: [{count: 1}]
groups: [{name: g, grace: 30s, handler: {time: 2m}}]
events: [{at: 10s, deploy: g, max_unavailable: 1, max_surge: 0}]
expect: {g.runs: 2, elapsed_ms: 205000}
---
title: An event names a worker by its place, after a deploy has replaced it
broker: rabbitmq
producers: [{count: 1, start: 1m}]
groups: [{name: g, handler: {time: 10s}}]
events: [{at: 10s, deploy: g}, {at: 65s, crash: g/1, for: 5s}]
expect: {g.runs: 2, elapsed_ms: 80000}
---
title: A scale event's new workers take the start-up time
broker: sqs
producers: [{count: 1}]
groups: [{name: g, workers: 0, startup: 20s}]
events: [{at: 10s, scale: g, to: 2}]
expect: {g.latency_ms.max: 30000, g.peak_workers: 2}
---
title: With latest, what lands on a new partition before the metadata refresh at 5 min is skipped
broker: kafka
topics: [{name: t, partitions: 1}]
producers: [{start: 1m, rate: 1/s, for: 5m}]
groups: [{name: g}]
events: [{at: 30s, add_partitions: t, to: 2}]
expect: {g.lost_by.offset-reset: 120, g.acked: 180, g.rebalances: 1}
---
title: With earliest, it is read late and none is skipped
broker: kafka
topics: [{name: t, partitions: 1}]
producers: [{start: 1m, rate: 1/s, for: 5m}]
groups: [{name: g, start_from: earliest, native: {metadata.max.age.ms: 120000}}]
events: [{at: 30s, add_partitions: t, to: 2}]
expect: {g.lost: 0, g.acked: 300, g.latency_ms.max: 59000}

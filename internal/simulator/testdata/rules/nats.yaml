title: Core NATS loses what is sent while no one listens, and what fails
broker: nats
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, handler: {poison: [1]}}]
events: [{at: 2500ms, crash: g, for: 3s}]
expect: {g.lost_by.no-subscriber: 3, g.lost: 4, g.acked: 6}
---
title: The final > takes one token or more
broker: nats
producers: [{count: 1, subject: a}, {count: 2, subject: a.b.c}]
groups: [{name: g, native: {filter: a.>}}]
expect: {g.copies: 2, unrouted: 1}
---
title: JetStream keeps a message that has used up MaxDeliver
broker: jetstream
producers: [{count: 1}]
groups: [{name: g, native: {max_deliver: 3}, handler: {poison: [1]}}]
expect: {g.deliveries: 3, g.held_by.exhausted: 1, drained: false}
---
title: MaxAckPending caps all workers together
broker: jetstream
producers: [{count: 8}]
groups: [{name: g, workers: 4, prefetch: 1, max_in_flight: 2, handler: {time: 1s}}]
expect: {elapsed_ms: 4000}
---
title: BackOff replaces AckWait, and its last step repeats; 1 + 5 + 5 s
broker: jetstream
producers: [{count: 1}]
groups: [{name: g, on_failure: ignore, native: {BackOff: [1000000000, 5s], MaxDeliver: 5}, handler: {fail_first: {1: 3}}}]
expect: {g.deliveries: 4, elapsed_ms: 11000}
---
title: An id is dropped for two minutes
broker: jetstream
producers: [{count: 4, rate: 1/50s, dedup_id: x}]
groups: [{name: g}]
expect: {deduplicated: 2, g.copies: 2, findings.dedup-window-missed: 1}
---
title: An interest stream keeps nothing for a consumer that comes later
broker: jetstream
topics: [{native: {Retention: interest}}]
producers: [{count: 5}]
groups: [{name: g, join_at: 1s}]
expect: {g.copies: 0}
---
title: A limits stream does, and a consumer starts at its beginning
broker: jetstream
producers: [{count: 5}]
groups: [{name: g, join_at: 1s}]
expect: {g.acked: 5}
---
title: A work queue refuses a second consumer of the same subjects
broker: jetstream
topics: [{native: {Retention: WorkQueuePolicy}}]
producers: [{count: 5, subject: jobs.a}]
groups: [{name: first, filter: jobs.*}, {name: second, filter: jobs.a}]
expect: {first.acked: 5, second.copies: 0, findings.group-refused: 1}
---
title: A full stream that discards new messages refuses them
broker: jetstream
topics: [{native: {MaxMsgs: 3, Discard: new}}]
producers: [{count: 5}]
groups: [{name: g}]
expect: {refused: 2, g.acked: 3}
---
title: A delayed nak waits as much longer as its step of BackOff exceeds the first, so 1 s and then 5 s
broker: jetstream
producers: [{count: 1}]
groups:
  - name: c
    native: {BackOff: [1s, 5s], NakWithDelay: 1s, MaxDeliver: 5}
    handler: {fail_first: {1: 2}}
expect: {c.deliveries: 3, c.latency_ms.max: 6000}
---
title: The server refuses more steps of BackOff than deliveries
broker: jetstream
producers: [{count: 1}]
groups:
  - name: c
    native: {BackOff: [1s, 2s, 3s], MaxDeliver: 2}
expect: {findings.setting-refused: 1}
---
title: A work queue refuses a consumer that starts at the end or does not acknowledge, and a stream a window past its age
broker: jetstream
topics: [{native: {Retention: workqueue, MaxAge: 1m, Duplicates: 2m}}]
producers: [{count: 1}]
groups: [{name: c, native: {DeliverPolicy: new, AckPolicy: none}}]
expect: {findings.setting-refused: 3}

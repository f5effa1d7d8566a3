title: A topic exchange gives 200 copies, and four workers 25 each
broker: rabbitmq
producers: [{count: 100, subject: orders.eu.new}]
groups:
  - {name: eu, filter: orders.eu.*, workers: 4}
  - {name: all, filter: "orders.#"}
  - {name: pay, filter: "payments.#"}
expect: {eu.copies: 100, all.copies: 100, pay.copies: 0, eu.workers.1.runs: 25, eu.workers.4.runs: 25}
---
title: A fanout exchange ignores keys
broker: rabbitmq
topics: [{routing: fanout}]
producers: [{count: 3, subject: a}]
groups: [{name: g, filter: b}]
expect: {g.copies: 3, findings.unsupported-setting: 1}
---
title: A direct exchange has no wildcards
broker: rabbitmq
topics: [{routing: direct}]
producers: [{count: 3, subject: a.b}]
groups: [{name: wild, filter: a.*}, {name: exact, filter: a.b}]
expect: {wild.copies: 0, exact.copies: 3}
---
title: A headers exchange matches all arguments unless told any
broker: rabbitmq
topics: [{routing: headers}]
producers: [{count: 3, headers: {region: eu}}]
groups:
  - {name: all, native: {filter: {region: eu, tier: gold}}}
  - {name: any, native: {filter: {x-match: any, region: eu, tier: gold}}}
expect: {all.copies: 0, any.copies: 3}
---
title: Two matching bindings give one copy, and the alternate exchange takes the rest
broker: rabbitmq
topics: [{name: in, native: {alternate-exchange: spare}}, {name: spare}]
producers: [{topic: in, count: 2, subject: a.b}, {topic: in, count: 3, subject: z}]
groups:
  - {name: g, bindings: [{topic: in, filter: a.*}, {topic: in, filter: "#.b"}]}
  - {name: rest, topic: spare}
expect: {g.copies: 2, rest.copies: 3, unrouted: 0}
---
title: A classic queue has no limit, so a poison message loops until the run's limit
broker: rabbitmq
producers: [{count: 1}]
groups: [{name: g, max_deliveries: 3, handler: {time: 1s, poison: [1]}}]
expect: {drained: false, g.held: 1, findings.event-limit: 1, findings.retry-loop: 1, findings.unsupported-setting: 1}
---
title: A quorum queue's x-delivery-limit counts returns, so 3 is 4 deliveries
broker: rabbitmq-quorum
producers: [{count: 1}]
groups: [{name: g, dead_letter: true, native: {x-delivery-limit: 3}, handler: {poison: [1]}}]
expect: {g.deliveries: 4, g.dead_lettered: 1}
---
title: The default limit of 20 drops a message at its 21st failure
broker: rabbitmq-quorum
producers: [{count: 1}]
groups: [{name: g, handler: {poison: [1]}}]
expect: {g.deliveries: 21, g.lost: 1}
---
title: A message expires only at the head, so a short TTL waits behind a long one
broker: rabbitmq
producers: [{count: 1, ttl: 10s}, {count: 1, ttl: 1s}]
groups: [{name: g, workers: 0, dead_letter: true}]
until: 5s
expect: {g.held: 2, g.dead_lettered: 0}
---
title: Overflow drops the oldest by default, or refuses the publish
broker: rabbitmq
producers: [{count: 10}]
groups:
  - {name: head, workers: 0, max_length: 3}
  - {name: refuse, workers: 0, max_length: 4, overflow: reject-publish}
expect: {head.lost: 7, head.held: 3, refuse.held: 4, refused: 6}
---
title: A dead-letter exchange with nothing bound loses the message
broker: rabbitmq
topics: [{name: in}, {name: dlx}]
producers: [{topic: in, count: 1}]
groups: [{name: g, topic: in, on_failure: reject, native: {x-dead-letter-exchange: dlx}, handler: {poison: [1]}}]
expect: {g.lost: 1, findings.dead-letter-unrouted: 1}
---
title: A higher priority goes first; the urgent one waits only for the message that is running
broker: rabbitmq
producers: [{count: 9}, {count: 1, start: 500ms, priority: 5, keys: [k]}]
groups: [{name: g, priorities: 5, prefetch: 1, handler: {time: 1s}}]
until: 2s
expect: {g.acked: 2, g.latency_ms.max: 1500}
---
title: A single active consumer hands over when it goes
broker: rabbitmq
producers: [{count: 4}]
groups: [{name: g, workers: 2, prefetch: 1, native: {x-single-active-consumer: true}, handler: {time: 1s}}]
events: [{at: 1500ms, crash: g/1}]
expect: {g.workers.1.runs: 2, g.workers.2.runs: 3, elapsed_ms: 4500}
---
title: Automatic acks lose all that a crashed consumer had been sent
broker: rabbitmq
producers: [{count: 10}]
groups: [{name: g, ack: auto, handler: {time: 1s}}]
events: [{at: 2500ms, crash: g/1, for: 1s}]
expect: {g.acked: 2, g.lost: 8, findings.auto-ack-loss: 1}
---
title: A stream is read again after a rewind
broker: rabbitmq-stream
producers: [{count: 5}]
groups: [{name: g}]
events: [{at: 1s, rewind: g, to: 3}]
expect: {g.duplicates: 3}
---
title: A full dead-letter queue refuses three, which are lost
broker: rabbitmq
topics: [{name: in}, {name: dlx, routing: fanout}]
producers: [{topic: in, count: 5}]
groups:
  - {name: work, topic: in, on_failure: reject, dead_letter: dlx, handler: {fail_rate: 100%}}
  - {name: dlq, topic: dlx, workers: 0, max_length: 2, overflow: reject-publish}
expect: {work.dead_lettered: 2, work.lost: 3, dlq.held: 2, findings.dead-letter-refused: 1}
---
title: With at-least-once dead-lettering the source keeps those three
broker: rabbitmq-quorum
topics: [{name: in}, {name: dlx, routing: fanout}]
producers: [{topic: in, count: 5}]
groups:
  - {name: work, topic: in, on_failure: reject, dead_letter: dlx, native: {x-dead-letter-strategy: at-least-once, x-overflow: reject-publish}, handler: {fail_rate: 100%}}
  - {name: dlq, topic: dlx, workers: 0, max_length: 2, overflow: reject-publish}
expect: {work.dead_lettered: 2, work.lost: 0, work.held: 3}
---
title: Before 4.0 a quorum queue has no default limit
broker: rabbitmq-quorum
until: 1m
producers: [{count: 1}]
groups: [{name: g, native: {rabbit_version: 3.13.7}, handler: {time: 1s, poison: [1]}}]
expect: {g.lost: 0, g.failures: 60}
---
title: From 4.0 the default limit is 20 redeliveries
broker: rabbitmq-quorum
until: 1m
producers: [{count: 1}]
groups: [{name: g, native: {rabbit_version: 4.0.9}, handler: {time: 1s, poison: [1]}}]
expect: {g.lost: 1, g.failures: 21}
---
title: From 4.3 a nack does not count against the limit
broker: rabbitmq-quorum
until: 1m
producers: [{count: 1}]
groups: [{name: g, native: {rabbit_version: 4.3.1, x-delivery-limit: 2}, handler: {time: 1s, poison: [1]}}]
expect: {g.lost: 0, g.failures: 60}
---
title: From 4.3 a nack can wait the shortest delay, so a try takes 10 s
broker: rabbitmq-quorum
until: 1m
producers: [{count: 1}]
groups: [{name: g, native: {rabbit_version: "4.3", x-delayed-retry-type: all, x-delayed-retry-min: 9000}, handler: {time: 1s, poison: [1]}}]
expect: {g.failures: 6}
---
title: A classic queue is not declared with x-delivery-limit
broker: rabbitmq
until: 1m
producers: [{count: 1}]
groups: [{name: g, native: {x-delivery-limit: 3}, handler: {time: 1s, poison: [1]}}]
expect: {findings.setting-refused: 1}
---
title: A quorum queue of 4.2 is not declared with x-max-priority
broker: rabbitmq-quorum
until: 1m
producers: [{count: 1}]
groups: [{name: g, native: {x-max-priority: 3}, handler: {time: 1s, poison: [1]}}]
expect: {findings.setting-refused: 1}
---
title: A consistent-hash exchange gives each message to one queue
broker: rabbitmq
topics: [{native: {type: x-consistent-hash}}]
producers: [{count: 4, subject: a}]
groups: [{name: only, filter: "1"}]
expect: {only.copies: 4, unrouted: 0}
---
title: A dead letter that one of two queues refuses holds up no producer
broker: rabbitmq
topics: [{name: orders}, {name: dead}]
producers: [{topic: orders, count: 5}]
groups:
  - {name: work, topic: orders, on_failure: reject, dead_letter: dead, handler: {fail_rate: 1}}
  - {name: small, topic: dead, workers: 0, max_length: 2, overflow: reject-publish}
  - {name: large, topic: dead, workers: 0}
expect: {refused: 0, small.held: 2, large.held: 5, findings.publish-refused: 0}

# The counts were measured on three nodes of RabbitMQ 4.2.
title: A quorum queue elects a new leader and loses nothing
broker: rabbitmq-quorum
cluster: {nodes: 3}
producers: [{count: 10, confirm: all}, {count: 10, start: 3300ms, confirm: all}, {count: 10, start: 30s, confirm: all}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 1}]
expect: {confirmed: 30, failed: 0, g.acked: 30, unavailable_ms: "< 1s"}
---
title: Without a majority, publishes get no answer
broker: rabbitmq-quorum
cluster: {nodes: 3}
until: 20s
producers: [{count: 10, confirm: all}, {count: 10, start: 5s, confirm: all}]
groups: [{name: g}]
events: [{at: 3s, kill_node: [2, 3]}]
expect: {confirmed: 10, failed: 0, unanswered: 10}
---
title: That holds if the survivor did not lead
broker: rabbitmq-quorum
cluster: {nodes: 3}
until: 20s
producers: [{count: 10, confirm: all}, {count: 10, start: 5s, confirm: all}]
groups: [{name: g}]
events: [{at: 3s, kill_node: [1, 2]}]
expect: {confirmed: 10, failed: 0, unanswered: 10}
---
title: When one node returns, they are confirmed and stored once
broker: rabbitmq-quorum
cluster: {nodes: 3}
producers: [{count: 10, confirm: all}, {count: 10, start: 5s, confirm: all}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 1}, {at: 4s, for: 20s, kill_node: 2}]
expect: {confirmed: 20, stored_twice: 0, g.acked: 20}
---
title: Publishes that the publisher gave up on are stored all the same
broker: rabbitmq-quorum
cluster: {nodes: 3}
producers: [{count: 10, confirm: all, request_timeout: 3s}, {count: 10, start: 5s, confirm: all, request_timeout: 3s}]
groups: [{name: g}]
events: [{at: 3s, for: 20s, kill_node: [2, 3]}]
expect: {confirmed: 10, failed: 10, g.acked: 20}
---
title: While a classic queue's node is down, publishes are nacked
broker: rabbitmq
cluster: {nodes: 3}
producers: [{count: 10, confirm: all}, {count: 10, start: 3300ms, confirm: all}, {count: 10, start: 30s, confirm: all}]
groups: [{name: g}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {confirmed: 20, failed: 10, confirmed_lost: 0, g.acked: 20}
---
title: Without confirms the publisher sees nothing
broker: rabbitmq
cluster: {nodes: 3}
producers: [{count: 10, confirm: none}, {count: 10, start: 3300ms, confirm: none}, {count: 10, start: 30s, confirm: none}]
groups: [{name: g}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {confirmed: 30, failed: 0, confirmed_lost: 10, g.acked: 20}
---
title: A fanout is nacked for the classic queue, yet the quorum queue gets it
broker: rabbitmq
cluster: {nodes: 3}
topics: [{routing: fanout}]
producers: [{count: 10, confirm: all}, {count: 10, start: 5s, confirm: all}]
groups: [{name: classic}, {name: quorum, broker: rabbitmq-quorum}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {failed: 10, classic.acked: 10, quorum.acked: 20}
---
title: Persistent messages survive the restart
broker: rabbitmq
cluster: {nodes: 3}
producers: [{count: 10, confirm: all}]
groups: [{name: g, workers: 0}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 0, g.held: 10}
---
title: Transient messages do not, though they were confirmed
broker: rabbitmq
cluster: {nodes: 3}
producers: [{count: 10, confirm: all, native: {delivery_mode: 1}}]
groups: [{name: g, workers: 0}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 10, g.held: 0}
---
title: A consumer of a quorum queue on a node that survives keeps its deliveries
broker: rabbitmq-quorum
cluster: {nodes: 3}
producers: [{count: 10, confirm: all}]
groups: [{name: g, prefetch: 5, concurrency: 5, handler: {time: 5s}}]
events: [{at: 3s, kill_node: 1}]
expect: {g.deliveries: 10, g.acked: 10, g.duplicates: 0}
---
title: A classic queue forgets them, and drops their acks
broker: rabbitmq
cluster: {nodes: 3}
producers: [{count: 10, confirm: all}]
groups: [{name: g, prefetch: 5, concurrency: 5, handler: {time: 5s}}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {g.deliveries: 15, g.acked: 10, g.duplicates: 5}

# These follow from the brokers' documentation by arithmetic. No power cut has been run on a real broker.
title: JetStream loses all since its last flush when every node loses power
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed: 10, confirmed_lost: 10}
---
title: With a flush every 4 s, that is the messages from 8 s on
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3, sync_interval: 4s}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed_lost: [">= 1", "<= 2"]}
---
title: With a flush before each ack it is none
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3, native: {sync_interval: always}}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed_lost: 0, g.held: 10}
---
title: Killing every node loses nothing, as the page cache survives
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, kill_node: [1, 2, 3]}]
expect: {confirmed_lost: 0, g.held: 10}
---
title: Kafka's replicas cover a power cut on one node
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, power_cut: 1}]
expect: {confirmed_lost: 0, g.held: 10}
---
title: They do not cover one on all
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed_lost: 10}
---
title: A quorum queue flushes before it confirms
broker: rabbitmq-quorum
cluster: {nodes: 3}
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed_lost: 0, g.held: 10}
---
title: A stream does not
broker: rabbitmq-stream
cluster: {nodes: 3}
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed_lost: 10}
---
title: A stream elects by majority
broker: rabbitmq-stream
cluster: {nodes: 3}
producers: [{count: 10, rate: 1/s}]
groups: [{name: g}]
events: [{at: 4500ms, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 0, g.acked: 10}
---
title: A bookie flushes its journal before it answers
broker: pulsar
cluster: {nodes: 3}
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed_lost: 0, g.held: 10}
---
title: Pulsar's producer resends what is pending when the topic has moved
broker: pulsar
cluster: {nodes: 3}
producers: [{count: 10, rate: 1/s, delivery_timeout: 1m}]
groups: [{name: g}]
events: [{at: 4500ms, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 0, g.acked: 10}
---
title: NSQ has no replicas, and loses what is in memory
broker: nsq
cluster: {nodes: 3}
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, workers: 0}]
events: [{at: 9500ms, for: 5s, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 10}
---
title: A hosted service runs its own nodes
broker: sqs
cluster: {nodes: 3}
producers: [{count: 10, rate: 1/s}]
groups: [{name: g}]
events: [{at: 4500ms, kill_node: 1}]
expect: {confirmed: 10, g.acked: 10, findings.unsupported-setting: 1}
---
title: Its answers can be lost, and a resend is then a second message
broker: sqs
producers: [{count: 10, rate: 1/s, request_timeout: 1s}]
groups: [{name: g}]
events: [{at: 1500ms, for: 1s, drop_confirms: 1}]
expect: {confirmed: 10, resent: 1, stored_twice: 1, g.acked: 11}
---
title: A FIFO queue recognises it
broker: sqs-fifo
producers: [{count: 10, rate: 1/s, request_timeout: 1s, keys: [a]}]
groups: [{name: g}]
events: [{at: 1500ms, for: 1s, drop_confirms: 1}]
expect: {confirmed: 10, resent: 1, stored_twice: 0, g.acked: 10}
---
title: A resend after the window is a second message
broker: jetstream
topics: [{dedup_window: 2s}]
producers: [{count: 10, rate: 1/s, resend: true, idempotent: true}]
groups: [{name: g}]
events: [{at: 1500ms, for: 1s, drop_confirms: 1}]
expect: {confirmed: 10, stored_twice: 1, g.acked: 11}
---
title: A default Kafka producer rides out a short restart
broker: kafka
producers: [{count: 10, rate: 1/s}]
groups: [{name: g}]
events: [{at: 2500ms, for: 3s, restart: broker}]
expect: {confirmed: 10, refused: 0, g.acked: 10}
---
title: A record is read once the followers have answered, three one-way delays after its send
broker: kafka
cluster: {nodes: 3, latency: 10ms}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 1}]
groups: [{name: g, handler: {time: 0s}}]
expect: {g.latency_ms.max: 30}
---
title: The second partition is led by node 2, so it goes on when node 1 dies
broker: kafka
cluster: {nodes: 3}
until: 20s
topics: [{partitions: 2, replicas: 1}]
producers: [{count: 10, start: 2s}]
groups: [{name: g}]
events: [{at: 1s, kill_node: 1}]
expect: {confirmed: 5, unanswered: 5, g.acked: 5}
---
title: A partition that is added gets replicas too
broker: kafka
cluster: {nodes: 3}
topics: [{name: t, partitions: 1, replicas: 3, min_in_sync: 2}]
producers: [{count: 60, rate: 1/s}]
groups: [{name: g, start_from: earliest}]
events: [{at: 1s, add_partitions: t, to: 3}, {at: 20s, kill_node: 2}]
expect: {confirmed: 60, confirmed_lost: 0, g.acked: 60, unavailable_ms: 9s}

# The counts were measured on three servers of NATS 2.15.
title: With three replicas, publishes fail until the election, and only what was not acked comes again
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3}]
producers: [{count: 10}, {count: 10, start: 3300ms}, {count: 10, start: 30s}]
groups: [{name: g, prefetch: 3, concurrency: 3, ack_timeout: 30s, on_failure: ignore, handler: {time: 1ms, fail_first: {6: 1, 7: 1, 8: 1}}}]
events: [{at: 3s, kill_node: 1}]
expect: {confirmed: 20, failed: 10, confirmed_lost: 0, g.acked: 20, g.deliveries: 23, unavailable_ms: [">= 5s", "<= 7s"]}
---
title: With one replica they fail until that server returns
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 1}]
producers: [{count: 10}, {count: 10, start: 3300ms}, {count: 10, start: 30s}]
groups: [{name: g, prefetch: 3, concurrency: 3, ack_timeout: 30s, on_failure: ignore, handler: {time: 1ms, fail_first: {6: 1, 7: 1, 8: 1}}}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {confirmed: 20, failed: 10, confirmed_lost: 0, g.acked: 20, g.deliveries: 23, unavailable_ms: 20s}
---
title: One replica forgets the five acks made just before the kill
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 1}]
producers: [{count: 8}]
groups: [{name: g, prefetch: 3, concurrency: 3, ack_timeout: 30s, on_failure: ignore, handler: {time: 1ms, fail_first: {6: 1, 7: 1, 8: 1}}}]
events: [{at: 20ms, for: 20s, kill_node: 1}]
expect: {g.acked: 8, g.deliveries: 16, g.duplicates: 5}
---
title: A leader without a majority stores what times out, until it steps down
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3}]
producers: [{count: 10}, {count: 10, start: 3300ms}, {count: 10, start: 25s}, {count: 10, start: 50s}]
groups: [{name: g}]
events: [{at: 3s, for: 30s, kill_node: 2}, {at: 3s, kill_node: 3}]
expect: {confirmed: 20, failed: 20, g.acked: 30}
---
title: A lone follower stores nothing
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3}]
producers: [{count: 10}, {count: 10, start: 3300ms}, {count: 10, start: 25s}, {count: 10, start: 50s}]
groups: [{name: g}]
events: [{at: 3s, for: 30s, kill_node: 2}, {at: 3s, kill_node: 1}]
expect: {confirmed: 20, failed: 20, g.acked: 20}
---
title: A resend without Nats-Msg-Id is stored twice
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3}]
producers:
  - {count: 10, resend: true, request_timeout: 500ms}
  - {count: 10, start: 3100ms, resend: true, request_timeout: 500ms}
  - {count: 10, start: 10s, resend: true, request_timeout: 500ms}
groups: [{name: g}]
events: [{at: 3s, for: 650ms, pause_node: [2, 3]}]
expect: {confirmed: 30, stored_twice: 10, g.acked: 40}
---
title: With it, once
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3}]
producers:
  - {count: 10, resend: true, idempotent: true, request_timeout: 500ms}
  - {count: 10, start: 3100ms, resend: true, idempotent: true, request_timeout: 500ms}
  - {count: 10, start: 10s, resend: true, idempotent: true, request_timeout: 500ms}
groups: [{name: g}]
events: [{at: 3s, for: 650ms, pause_node: [2, 3]}]
expect: {confirmed: 30, resent: 10, stored_twice: 0, g.acked: 30}
---
title: A new leader still knows the ids
broker: jetstream
cluster: {nodes: 3}
topics: [{replicas: 3}]
producers: [{count: 10, start: 1s, resend: true, idempotent: true}]
groups: [{name: g}]
events: [{at: 0s, for: 2s, drop_confirms: 1}, {at: 3s, kill_node: 1}]
expect: {confirmed: 10, resent: ">= 10", stored_twice: 0, g.acked: 10}
---
title: A lone server forgets a memory stream, so later publishes fail
broker: jetstream
topics: [{native: {Storage: memory}}]
producers: [{count: 5}, {count: 5, start: 1500ms}]
groups: [{name: g}]
events: [{at: 1s, restart: broker}]
expect: {g.acked: 5, failed: 5, refused: 5, findings.group-lost-in-restart: 1}

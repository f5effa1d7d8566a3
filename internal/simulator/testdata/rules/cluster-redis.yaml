# The counts were measured on Redis 8.8, with one replica and three Sentinels.
title: A healthy replica has every entry and every ack
broker: redis-streams
cluster: {nodes: 2}
topics: [{replicas: 2, native: {down-after-milliseconds: 2000}}]
producers: [{count: 10}, {count: 10, start: 3s}, {count: 10, start: 20s}]
groups: [{name: g}]
events: [{at: 5s, kill_node: 1}]
expect: {confirmed: 30, confirmed_lost: 0, g.acked: 30, g.duplicates: 0}
---
title: A frozen replica finds them in its socket
broker: redis-streams
cluster: {nodes: 2}
topics: [{replicas: 2, native: {down-after-milliseconds: 2000}}]
producers: [{count: 10}, {count: 10, start: 3s}, {count: 10, start: 20s}]
groups: [{name: g}]
events: [{at: 2s, for: 4s, pause_node: 2}, {at: 5s, kill_node: 1}]
expect: {confirmed: 30, confirmed_lost: 0, g.acked: 30, g.duplicates: 0}
---
title: A replica that was cut off lacks ten, and the group gets again what it had acked meanwhile
broker: redis-streams
cluster: {nodes: 2}
topics: [{replicas: 2, native: {down-after-milliseconds: 2000}}]
producers: [{count: 10}, {count: 10, start: 3s}, {count: 10, start: 20s}]
groups: [{name: g}]
events: [{at: 0s, for: 3500ms, scale: g, to: 0}, {at: 2s, for: 4s, isolate_node: 2}, {at: 5s, kill_node: 1}]
expect: {confirmed: 30, confirmed_lost: 10, g.duplicates: 10}
---
title: A WAIT that times out undoes nothing
broker: redis-streams
cluster: {nodes: 2}
topics: [{replicas: 2, native: {down-after-milliseconds: 2000}}]
producers: [{count: 10, confirm: all, request_timeout: 1s}, {count: 10, start: 3s, confirm: all, request_timeout: 1s}]
groups: [{name: g}]
events: [{at: 2s, for: 4s, pause_node: 2}, {at: 5s, kill_node: 1}]
expect: {confirmed: 10, failed: 10, confirmed_lost: 0, g.acked: 20}
---
title: min-replicas-to-write accepts writes inside the lag, and then refuses them
broker: redis-streams
cluster: {nodes: 2}
topics: [{replicas: 2, native: {min-replicas-to-write: 1, min-replicas-max-lag: 2}}]
producers: [{count: 10}, {count: 10, start: 3s}, {count: 10, start: 6s}]
groups: [{name: g}]
events: [{at: 2s, for: 10s, pause_node: 2}]
expect: {confirmed: 20, failed: 10, g.acked: 20}
---
title: Without persistence, a lone server loses its entries and its group
broker: redis-streams
producers: [{count: 10}]
groups: [{name: g, workers: 0}]
events: [{at: 2s, for: 1s, kill_node: 1}]
expect: {confirmed_lost: 10, g.held: 0, findings.group-lost-in-restart: 1}
---
title: With the append-only file it loses nothing
broker: redis-streams
topics: [{native: {appendonly: "yes"}}]
producers: [{count: 10}]
groups: [{name: g, workers: 0}]
events: [{at: 2s, for: 1s, kill_node: 1}]
expect: {confirmed_lost: 0, g.held: 10}
---
title: A primary that restarts before any failover empties its replica, in spite of WAIT
broker: redis-streams
cluster: {nodes: 2}
topics: [{replicas: 2}]
producers: [{count: 10, confirm: all}]
groups: [{name: g, workers: 0}]
events: [{at: 2s, for: 1s, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 10}
---
title: Writes are refused until Sentinel has promoted the replica
broker: redis-streams
cluster: {nodes: 2}
topics: [{replicas: 2, native: {down-after-milliseconds: 2000}}]
producers: [{count: 10}, {count: 10, start: 3300ms}, {count: 10, start: 30s}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 1}]
expect: {confirmed: 20, failed: 10, g.acked: 20, unavailable_ms: 3400ms}
---
title: A primary that thaws after the failover takes writes, which vanish when it is demoted
broker: redis-streams
cluster: {nodes: 2}
topics: [{replicas: 2, native: {down-after-milliseconds: 2000}}]
producers: [{count: 10}, {count: 10, start: 11s}, {count: 10, start: 30s}]
groups: [{name: g}]
events: [{at: 3s, for: 7s, pause_node: 1}]
expect: {confirmed: 30, confirmed_lost: 10, g.acked: 20}

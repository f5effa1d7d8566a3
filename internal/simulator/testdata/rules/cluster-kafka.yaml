# The counts were measured on three brokers of Kafka 4.2. The times follow from its settings.
title: When the leader dies, a default producer waits for the session timeout and loses nothing
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 3300ms}, {count: 10, start: 30s}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 1}]
expect: {confirmed: 30, failed: 0, g.acked: 30, stored_twice: 0, unavailable_ms: 9s}
---
title: With acks=1 and no retries it does the same, as the client holds the sends until there is a leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers:
  - {count: 10, confirm: leader, resend: false}
  - {count: 10, start: 3300ms, confirm: leader, resend: false}
  - {count: 10, start: 30s, confirm: leader, resend: false}
groups: [{name: g}]
events: [{at: 3s, kill_node: 1}]
expect: {confirmed: 30, failed: 0, confirmed_lost: 0, g.acked: 30}
---
title: With one replica, sends fail at the delivery timeout
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 1}]
producers:
  - {count: 10, request_timeout: 2s, delivery_timeout: 5s}
  - {count: 10, start: 3300ms, request_timeout: 2s, delivery_timeout: 5s}
  - {count: 10, start: 30s, request_timeout: 2s, delivery_timeout: 5s}
groups: [{name: g}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {confirmed: 20, failed: 10, g.acked: 20}
---
title: With one replica, the default delivery timeout outlasts a restart
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 1}]
producers: [{count: 10}, {count: 10, start: 3300ms}, {count: 10, start: 30s}]
groups: [{name: g}]
events: [{at: 3s, for: 20s, kill_node: 1}]
expect: {confirmed: 30, g.acked: 30, unavailable_ms: 20s}
---
title: Below the minimum, acks=all keeps retrying and stores nothing
broker: kafka
cluster: {nodes: 3}
until: 29s
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 15s}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 3}, {at: 3s, for: 27s, kill_node: 2}]
expect: {confirmed: 10, unanswered: 10, g.copies: 10}
---
title: When one follower returns, those are confirmed and stored once
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 15s}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 3}, {at: 3s, for: 27s, kill_node: 2}]
expect: {confirmed: 20, g.acked: 20, stored_twice: 0}
---
title: Below the minimum, acks=all without retries is refused
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, resend: false}, {count: 10, start: 15s, resend: false}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 3}, {at: 3s, for: 27s, kill_node: 2}]
expect: {confirmed: 10, failed: 10, g.acked: 10}
---
title: Below the minimum, acks=all fails at a short delivery timeout
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, request_timeout: 2s, delivery_timeout: 6s}, {count: 10, start: 15s, request_timeout: 2s, delivery_timeout: 6s}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 3}, {at: 3s, for: 27s, kill_node: 2}]
expect: {confirmed: 10, failed: 10, g.acked: 10}
---
title: Below the minimum, acks=1 is confirmed and hidden
broker: kafka
cluster: {nodes: 3}
until: 29s
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, confirm: leader}, {count: 10, start: 15s, confirm: leader}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 3}, {at: 3s, for: 27s, kill_node: 2}]
expect: {confirmed: 20, g.acked: 10, findings.not-committed: 1}
---
title: The high watermark stands still without Eligible Leader Replicas too
broker: kafka
cluster: {nodes: 3}
until: 29s
topics: [{replicas: 3, min_in_sync: 2, native: {eligible.leader.replicas.version: 0}}]
producers: [{count: 10, confirm: leader}, {count: 10, start: 15s, confirm: leader}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 3}, {at: 3s, for: 27s, kill_node: 2}]
expect: {confirmed: 20, g.acked: 10}
---
title: When one follower returns, the hidden records appear
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, confirm: leader}, {count: 10, start: 15s, confirm: leader}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 3}, {at: 3s, for: 27s, kill_node: 2}]
expect: {confirmed: 20, g.acked: 20, g.latency_ms.max: 15s}
---
title: With a minimum of one, the leader alone confirms and serves
broker: kafka
cluster: {nodes: 3}
until: 29s
topics: [{replicas: 3, min_in_sync: 1}]
producers: [{count: 10}, {count: 10, start: 15s}]
groups: [{name: g}]
events: [{at: 3s, kill_node: 3}, {at: 3s, for: 27s, kill_node: 2}]
expect: {confirmed: 20, g.acked: 20}
---
title: With frozen followers, acks=1 loses in a clean election what no consumer saw
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, confirm: leader}, {count: 10, start: 4500ms, confirm: leader}, {count: 10, start: 20s, confirm: leader}]
groups: [{name: g}]
events: [{at: 3s, for: 4s, pause_node: [2, 3]}, {at: 6s, for: 20s, kill_node: 1}]
expect: {confirmed: 30, confirmed_lost: 10, g.acked: 20, g.copies: 20}
---
title: With frozen followers, acks=all resends once to the new leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 4500ms}, {count: 10, start: 20s}]
groups: [{name: g}]
events: [{at: 3s, for: 4s, pause_node: [2, 3]}, {at: 6s, for: 20s, kill_node: 1}]
expect: {confirmed: 30, resent: 10, confirmed_lost: 0, g.acked: 30, stored_twice: 0}
---
title: That makes no duplicate without idempotence either
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, idempotent: false}, {count: 10, start: 4500ms, idempotent: false}, {count: 10, start: 20s, idempotent: false}]
groups: [{name: g}]
events: [{at: 3s, for: 4s, pause_node: [2, 3]}, {at: 6s, for: 20s, kill_node: 1}]
expect: {confirmed: 30, resent: 10, g.acked: 30, stored_twice: 0}
---
title: With frozen followers and no retries, acks=all reports the failure
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, resend: false}, {count: 10, start: 4500ms, resend: false}, {count: 10, start: 20s, resend: false}]
groups: [{name: g}]
events: [{at: 3s, for: 4s, pause_node: [2, 3]}, {at: 6s, for: 20s, kill_node: 1}]
expect: {confirmed: 20, failed: 10, confirmed_lost: 0, g.acked: 20}
---
title: With min 2 and acks=all and followers that restarted, the partition waits for its last leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, resend: false}, {count: 10, start: 17s, resend: false}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, kill_node: 3}, {at: 5s, for: 26s, kill_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 0, g.acked: 10, unavailable_ms: 57s}
---
title: With min 2 and acks=all and followers that thawed, a follower leads, and nothing is lost
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, resend: false}, {count: 10, start: 17s, resend: false}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, pause_node: 3}, {at: 5s, for: 26s, pause_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 0, g.acked: 10, unavailable_ms: 28s}
---
title: With min 2 and acks=all and followers that thawed, without ELR, the partition waits for its last leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2, native: {eligible.leader.replicas.version: 0}}]
producers: [{count: 10, resend: false}, {count: 10, start: 17s, resend: false}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, pause_node: 3}, {at: 5s, for: 26s, pause_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 0, g.acked: 10, unavailable_ms: 57s}
---
title: With min 2 and acks=all and an unclean election, a follower leads, and nothing is lost
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2, unclean_election: true}]
producers: [{count: 10, resend: false}, {count: 10, start: 17s, resend: false}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, kill_node: 3}, {at: 5s, for: 26s, kill_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 10, confirmed_lost: 0, g.acked: 10, unavailable_ms: 28s}
---
title: With min 2 and acks=1 and followers that restarted, the partition waits for its last leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, confirm: leader}, {count: 10, start: 17s, confirm: leader}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, kill_node: 3}, {at: 5s, for: 26s, kill_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 20, confirmed_lost: 0, g.acked: 20, unavailable_ms: 41s}
---
title: With min 2 and acks=1 and followers that thawed, a follower leads, and 10 are lost
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10, confirm: leader}, {count: 10, start: 17s, confirm: leader}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, pause_node: 3}, {at: 5s, for: 26s, pause_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 20, confirmed_lost: 10, g.acked: 10, unavailable_ms: 12s}
---
title: With min 2 and acks=1 and followers that thawed, without ELR, the partition waits for its last leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2, native: {eligible.leader.replicas.version: 0}}]
producers: [{count: 10, confirm: leader}, {count: 10, start: 17s, confirm: leader}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, pause_node: 3}, {at: 5s, for: 26s, pause_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 20, confirmed_lost: 0, g.acked: 20, unavailable_ms: 41s}
---
title: With min 2 and acks=1 and an unclean election, a follower leads, and 10 are lost
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2, unclean_election: true}]
producers: [{count: 10, confirm: leader}, {count: 10, start: 17s, confirm: leader}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, kill_node: 3}, {at: 5s, for: 26s, kill_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 20, confirmed_lost: 10, g.acked: 10, unavailable_ms: 12s}
---
title: With min 1 and acks=all and followers that restarted, the partition waits for its last leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 1}]
producers: [{count: 10}, {count: 10, start: 17s}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, kill_node: 3}, {at: 5s, for: 26s, kill_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 20, confirmed_lost: 0, g.acked: 20, unavailable_ms: 41s}
---
title: With min 1 and acks=all and followers that thawed, the partition waits for its last leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 1}]
producers: [{count: 10}, {count: 10, start: 17s}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, pause_node: 3}, {at: 5s, for: 26s, pause_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 20, confirmed_lost: 0, g.acked: 20, unavailable_ms: 41s}
---
title: With min 1 and acks=all and followers that thawed, without ELR, the partition waits for its last leader
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 1, native: {eligible.leader.replicas.version: 0}}]
producers: [{count: 10}, {count: 10, start: 17s}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, pause_node: 3}, {at: 5s, for: 26s, pause_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 20, confirmed_lost: 0, g.acked: 20, unavailable_ms: 41s}
---
title: With min 1 and acks=all and an unclean election, a follower leads, and 10 are lost
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 1, unclean_election: true}]
producers: [{count: 10}, {count: 10, start: 17s}]
groups: [{name: g}]
events: [{at: 3s, for: 28s, kill_node: 3}, {at: 5s, for: 26s, kill_node: 2}, {at: 19s, for: 41s, kill_node: 1}]
expect: {confirmed: 20, confirmed_lost: 10, g.acked: 20, unavailable_ms: 12s}
---
title: A send that times out with two retries fails, and is stored three times
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 4200ms, request_timeout: 1s, idempotent: false, native: {retries: 2}}]
groups: [{name: g}]
events: [{at: 3s, for: 5s, pause_node: [2, 3]}]
expect: {failed: 10, stored_twice: 20, g.acked: 40}
---
title: An idempotent one fails too, and is stored once
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 4200ms, request_timeout: 1s, native: {retries: 2}}]
groups: [{name: g}]
events: [{at: 3s, for: 5s, pause_node: [2, 3]}]
expect: {failed: 10, stored_twice: 0, g.acked: 20}
---
title: With default retries it is confirmed after three, and stored four times
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 4200ms, request_timeout: 1s, idempotent: false}]
groups: [{name: g}]
events: [{at: 3s, for: 5s, pause_node: [2, 3]}]
expect: {confirmed: 20, resent: 30, stored_twice: 30, g.acked: 50}
---
title: An idempotent one is confirmed after three, and stored once
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 4200ms, request_timeout: 1s}]
groups: [{name: g}]
events: [{at: 3s, for: 5s, pause_node: [2, 3]}]
expect: {confirmed: 20, resent: 30, stored_twice: 0, g.acked: 20}
---
title: Idempotence does not cover a second send by the application
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 4200ms, request_timeout: 1s, native: {retries: 2}}, {count: 10, start: 10s}]
groups: [{name: g}]
events: [{at: 3s, for: 5s, pause_node: [2, 3]}]
expect: {failed: 10, confirmed: 20, g.acked: 30}
---
title: An open transaction holds back the later records of another producer
broker: kafka
cluster: {nodes: 3}
until: 20s
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 1s, transaction: {commit_after: 30s}}, {count: 10, start: 2s}]
groups: [{name: c, isolation: read_committed}, {name: u, isolation: read_uncommitted}]
expect: {c.acked: 10, u.acked: 30, findings.held-by-transaction: 1}
---
title: After the commit both read all
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 1s, transaction: {commit_after: 5s}}, {count: 10, start: 2s}]
groups: [{name: c, isolation: read_committed}, {name: u, isolation: read_uncommitted}]
expect: {c.acked: 30, u.acked: 30}
---
title: After an abort only read_uncommitted reads its records
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 1s, transaction: {commit_after: 5s, abort: [1]}}, {count: 10, start: 2s}]
groups: [{name: c, isolation: read_committed}, {name: u, isolation: read_uncommitted}]
expect: {c.acked: 20, u.acked: 30, aborted: 10}
---
title: The transaction timeout aborts it
broker: kafka
cluster: {nodes: 3}
topics: [{replicas: 3, min_in_sync: 2}]
producers: [{count: 10}, {count: 10, start: 1s, transaction: {commit_after: 20s}, native: {transaction.timeout.ms: 6000}}, {count: 10, start: 2s}]
groups: [{name: c, isolation: read_committed}, {name: u, isolation: read_uncommitted}]
expect: {c.acked: 20, u.acked: 30, findings.transaction-timed-out: 1}

title: A frozen replica finds the writes in its socket, so none is lost
broker: redis-streams
cluster: {nodes: 2}
topics: [{name: orders, replicas: 2, native: {down-after-milliseconds: 4000}}]
producers:
  - {count: 10, resend: false}
  - {count: 10, start: 2.5s, resend: false}
  - {count: 10, start: 15s, resend: false}
groups:
  - {name: billing}
events:
  - {at: 2s, for: 3500ms, pause_node: 2}
  - {at: 5s, kill_node: 1}

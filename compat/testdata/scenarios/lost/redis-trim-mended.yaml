title: A length that covers the worst backlog
description: The pending entries are still there when they are claimed.
broker: redis-streams
topics:
  - {name: events, max_length: 100}
producers:
  - {count: 2}
  - {count: 3, start: 2s}
groups:
  - name: index
    ack_timeout: 30s
    handler: {time: 5s}
events:
  - {at: 1s, crash: index/1, for: 5s}
expect:
  index.acked: 5
  index.lost: 0

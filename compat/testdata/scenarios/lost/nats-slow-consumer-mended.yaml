title: A buffer that holds the burst
description: With room for all ten, none is dropped. Only a broker that stores makes that safe at any size.
broker: nats
producers:
  - {count: 10}
groups:
  - name: workers
    prefetch: 100
    handler: {time: 1s}
expect:
  workers.acked: 10
  workers.lost: 0

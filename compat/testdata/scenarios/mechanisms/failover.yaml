title: A failover subscription has one active consumer
broker: pulsar
producers:
  - {count: 6, keys: [alice, bob]}
groups:
  - {name: billing, workers: 3, subscription: failover, handler: {time: 30ms}}

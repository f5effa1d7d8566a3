title: Key_Shared gives each key one consumer
description: Each key is handled in order, and different keys still run side by side.
broker: pulsar
producers:
  - {count: 30, keys: [alice, bob, carol, dave, erin]}
groups:
  - name: profiles
    workers: 2
    subscription: key_shared
    handler: {time: [2s, 100ms]}
expect:
  profiles.out_of_order: 0
  profiles.acked: 30

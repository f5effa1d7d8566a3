title: A Shared subscription splits a key
description: Messages go to the consumers in turn, whatever their key.
broker: pulsar
producers:
  - {count: 30, keys: [alice, bob, carol, dave, erin]}
groups:
  - name: profiles
    workers: 2
    subscription: shared
    handler: {time: [2s, 100ms]}
expect:
  profiles.out_of_order: "> 0"
  findings.out-of-order: 1

title: A poison message is dead-lettered, and one that succeeds on its last try is not
broker: rabbitmq-quorum
producers:
  - {count: 4}
groups:
  - name: billing
    prefetch: 1
    max_deliveries: 3
    dead_letter: true
    handler: {time: 20ms, poison: [2], fail_first: {3: 2}}

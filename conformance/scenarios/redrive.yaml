title: Redriven dead letters get a fresh count of tries, so one succeeds and the poison message returns
broker: rabbitmq-quorum
producers:
  - {count: 3}
groups:
  - name: billing
    prefetch: 1
    max_deliveries: 2
    dead_letter: true
    handler: {time: 20ms, poison: [1], fail_first: {2: 3}}
events:
  - {at: 1500ms, redrive: billing}

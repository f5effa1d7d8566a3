title: Whether a crash uses up a healthy message's only try
broker: rabbitmq-quorum
producers:
  - {count: 1}
groups:
  - {name: billing, prefetch: 1, max_deliveries: 1, dead_letter: true, handler: {time: 1500ms}}
events:
  - {at: 800ms, crash: billing/1, for: 500ms}

title: A crash returns the buffered messages too
broker: rabbitmq
producers:
  - {count: 4}
groups:
  - {name: billing, prefetch: 3, handler: {time: [1500ms, 20ms, 20ms, 20ms]}}
events:
  - {at: 800ms, crash: billing/1, for: 700ms}

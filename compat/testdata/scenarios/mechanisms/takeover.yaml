title: A standby takes over from a worker that crashed
broker: rabbitmq
producers:
  - {count: 3}
groups:
  - {name: billing, prefetch: 1, handler: {time: [20ms, 2500ms, 20ms]}}
events:
  - {at: 600ms, scale: billing, to: 2}
  - {at: 1800ms, crash: billing/1}

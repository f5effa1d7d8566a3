title: Without a claim, what a crashed worker held stays pending
broker: redis-streams
producers:
  - {count: 3}
groups:
  - {name: billing, prefetch: 1, handler: {time: [20ms, 1500ms, 20ms]}}
events:
  - {at: 800ms, crash: billing/1, for: 700ms}

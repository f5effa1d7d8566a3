title: A consumer that crashes before its first commit resets to the end again
broker: kafka
until: 7s
producers:
  - {count: 5, start: 1s}
groups:
  - {name: billing, native: {auto.offset.reset: latest, session.timeout.ms: 2000}, handler: {time: 1500ms}}
events:
  - {at: 1800ms, crash: billing/1, for: 500ms}

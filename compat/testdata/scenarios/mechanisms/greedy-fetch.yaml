title: One large fetch leaves a later worker nothing
broker: jetstream
producers:
  - {count: 6}
groups:
  - {name: billing, prefetch: 10, handler: {time: 300ms}}
events:
  - {at: 700ms, scale: billing, to: 2}

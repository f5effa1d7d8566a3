title: Each retry waits twice as long
broker: jetstream
producers:
  - {count: 3, keys: [alice]}
groups:
  - {name: billing, prefetch: 1, retry: {delay: 1s, multiplier: 2}, handler: {time: 20ms, fail_first: {1: 2}}}

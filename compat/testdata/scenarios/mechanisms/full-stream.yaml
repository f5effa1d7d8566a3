title: A full stream drops messages that nobody has read
broker: jetstream
topics:
  - {name: orders, max_length: 4}
producers:
  - {count: 6}
groups:
  - {name: billing, workers: 0}
events:
  - {at: 700ms, scale: billing, to: 1}

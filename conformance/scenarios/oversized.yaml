title: A message above the size limit is refused
broker: nats
producers:
  - {count: 1, size: 900KB}
  - {count: 1, size: 1100KB}
groups:
  - {name: billing}

title: Without a prefetch limit, messages are dealt out in turn, however slow a worker is
broker: rabbitmq
producers:
  - {count: 6}
groups:
  - {name: billing, workers: 2, handler: {time: [700ms, 10ms]}}

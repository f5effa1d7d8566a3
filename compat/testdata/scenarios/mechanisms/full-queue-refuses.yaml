title: A full queue refuses the publisher
broker: rabbitmq
producers:
  - {count: 6}
groups:
  - {name: billing, workers: 0, max_length: 4, overflow: reject-publish}
events:
  - {at: 700ms, scale: billing, to: 1}

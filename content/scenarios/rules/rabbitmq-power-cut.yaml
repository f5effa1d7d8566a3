title: Only a quorum queue flushes before it confirms
description: Every node loses power at 45 s. The classic queue and the stream lose what came after the flush at 30 s.
broker: rabbitmq
cluster: {nodes: 3}
producers: [{count: 9, rate: 12/m, start: 2s, confirm: all}]
groups:
  - {name: classic, workers: 0}
  - {name: quorum, broker: rabbitmq-quorum, workers: 0}
  - {name: stream, broker: rabbitmq-stream, workers: 0}
events: [{at: 45s, for: 5s, power_cut: [1, 2, 3]}]
expect: {confirmed: 9, classic.held: 6, quorum.held: 9, stream.held: 6}

title: BackOff lengthens the delay of a nak, so the tries come at 0, 1 and 6 seconds
broker: jetstream
producers:
  - {count: 1}
groups:
  - {name: billing, max_deliveries: 5, retry: {delay: 1s}, native: {BackOff: [1s, 5s]}, handler: {fail_first: {1: 2}}}

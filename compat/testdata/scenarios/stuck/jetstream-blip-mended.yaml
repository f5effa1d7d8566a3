title: Nak with a delay
description: The second delivery comes after the blip.
broker: jetstream
producers:
  - {count: 1}
groups:
  - name: store
    max_deliveries: 5
    retry: {delay: 1s}
    handler: {time: 10ms}
events:
  - {at: 0s, outage: store, for: 500ms}
expect:
  store.deliveries: 2
  store.acked: 1

title: A message that is never answered comes back after the timeout
broker: sqs
producers:
  - {count: 1}
groups:
  - {name: billing, prefetch: 1, ack_timeout: 2s, on_failure: ignore, handler: {time: 20ms, fail_first: {1: 1}}}

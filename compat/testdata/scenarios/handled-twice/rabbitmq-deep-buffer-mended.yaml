title: A prefetch of one
description: Each message is handed over only when it can start, so its clock covers its own work alone.
broker: rabbitmq
producers:
  - {count: 5}
groups:
  - name: encode
    prefetch: 1
    ack_timeout: 60s
    handler: {time: 25s}
expect:
  encode.deliveries: 5
  encode.timeouts: 0
  elapsed_ms: 125000

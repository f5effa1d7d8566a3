title: A confirm is lost
description: The third message reaches the broker, and the answer does not reach the producer.
broker: rabbitmq-quorum
producers:
  - {name: shop, count: 5, rate: 1/3s, request_timeout: 2s, resend: true}
groups:
  - {name: ledger, handler: {time: 1s}}
events:
  - {at: 5500ms, for: 1s, drop_confirms: shop}

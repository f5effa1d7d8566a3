title: A consumer timeout takes back all that the channel holds
broker: rabbitmq
until: 3s
producers:
  - {count: 3}
groups:
  - {name: billing, prefetch: 3, ack_timeout: 2s, handler: {time: 10s}}

title: Spring Kafka skips a record after ten tries
description: The third record fails ten times with no wait, and is then logged and committed.
broker: kafka
producers:
  - {count: 10}
groups:
  - name: billing
    client: spring-kafka
    handler: {time: 200ms, poison: [3]}
expect:
  billing.deliveries: 19
  billing.acked: 9
  billing.lost: 1

title: Wait between tries, and keep what still fails
description: A second between tries outlasts the outage.
broker: kafka
producers:
  - {count: 10, rate: 1/s}
groups:
  - name: billing
    client: spring-kafka
    retry: {delay: 1s}
    dead_letter: true
events:
  - {at: 2500ms, for: 3s, outage: billing}
expect:
  billing.acked: 10
  billing.lost: 0

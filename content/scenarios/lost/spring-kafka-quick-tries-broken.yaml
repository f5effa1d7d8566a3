# After https://github.com/spring-projects/spring-kafka/issues/885
title: Ten quick tries, then a skip
description: The database is away for three seconds. Spring Kafka tries each record ten times with no wait, and then moves on.
broker: kafka
producers:
  - {count: 10, rate: 1/s}
groups:
  - name: billing
    client: spring-kafka
events:
  - {at: 2500ms, for: 3s, outage: billing}
expect:
  billing.deliveries: 37
  billing.lost: 3
  findings.healthy-dead-lettered: 1

title: A share group's limits
description: The broker refuses a lock that is too short, one that is too long, and a 201st member.
broker: kafka-share
producers: [{count: 1}]
groups:
  - {name: short, ack_timeout: 10s}
  - {name: long, ack_timeout: 2m}
  - {name: crowd, workers: 201}
expect: {findings.setting-out-of-range: 2, findings.setting-refused: 1}

# After https://github.com/confluentinc/librdkafka/issues/1958
title: A producer's retry stores a record twice
description: The answer to the third record is lost, so librdkafka sends it again. Its idempotence is off by default.
broker: kafka
producers:
  - {name: shop, count: 5, rate: 1/min, client: librdkafka}
groups:
  - {name: billing}
events:
  - {at: 119s, for: 2s, drop_confirms: shop}
expect:
  stored_twice: 1
  billing.acked: 6
  findings.stored-twice: 1

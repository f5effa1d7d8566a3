title: librdkafka stores a resend twice
description: The answers to the producer are lost for a while, so it sends again. The Java producer's resend would be recognised.
broker: kafka
producers:
  - {name: shop, client: librdkafka, count: 5, start: 1s}
groups:
  - {name: billing}
events:
  - {at: 0s, for: 5s, drop_confirms: shop}
expect:
  resent: 5
  stored_twice: 5

title: Kafka recognises a resend
description: The answers to the producer are lost for a while, so it sends again. Each record is stored once.
broker: kafka
producers: [{name: shop, count: 5, start: 1s}]
groups: [{name: billing}]
events: [{at: 0s, for: 5s, drop_confirms: shop}]
expect: {resent: 5, stored_twice: 0, billing.acked: 5}

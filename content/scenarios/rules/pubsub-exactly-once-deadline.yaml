title: With exactly-once delivery, a crashed worker's message waits a minute
description: The client library sets a deadline of 60 s, in place of 10 s.
broker: google-pubsub
producers: [{count: 1}]
groups: [{name: billing, workers: 2, native: {enableExactlyOnceDelivery: true}, handler: {time: 5s}}]
events: [{at: 1s, crash: billing/1}]
expect: {billing.latency_ms.max: 65s}

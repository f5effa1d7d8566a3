title: Exactly-once delivery does not notice a second publish
description: The answer to the publisher is lost, so it publishes again, and the work is done twice.
broker: google-pubsub
producers: [{name: shop, count: 1, start: 1s}]
groups: [{name: billing, native: {enableExactlyOnceDelivery: true}}]
events: [{at: 0s, for: 5s, drop_confirms: shop}]
expect: {stored_twice: 1, billing.runs: 2}

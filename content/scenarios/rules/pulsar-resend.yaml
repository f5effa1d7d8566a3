title: Pulsar stores a resend twice by default
description: The answers are lost for a while, so the producer sends again, and deduplication is off.
broker: pulsar
producers: [{name: shop, count: 5, start: 1s, request_timeout: 10s}]
groups: [{name: billing}]
events: [{at: 0s, for: 5s, drop_confirms: shop}]
expect: {resent: 5, stored_twice: 5, billing.acked: 10}

title: An event that matches no rule goes nowhere
description: The pattern has a small letter where the event has a capital. The publish succeeds.
broker: eventbridge
producers: [{count: 1, body: {detail-type: OrderPlaced}}]
groups: [{name: billing, native: {filter: {detail-type: [orderPlaced]}}}]
expect: {confirmed: 1, unrouted: 1, billing.copies: 0}

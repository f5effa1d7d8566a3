title: A restart resets Pulsar's count of redeliveries
description: The limit is three deliveries. The broker restarts after the second, so there are five.
broker: pulsar
producers: [{count: 1}]
groups: [{name: billing, subscription: shared, max_deliveries: 3, handler: {poison: [1]}}]
events: [{at: 90s, restart: broker}]
expect: {billing.failures: 5, billing.dead_lettered: 1}

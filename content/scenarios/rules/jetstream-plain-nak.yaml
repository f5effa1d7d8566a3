title: BackOff does not delay a plain nak
description: The consumer has waits of 5 s and 30 s, yet its three deliveries are over in 0.3 s, within an outage of a second.
broker: jetstream
producers: [{count: 1}]
groups: [{name: billing, max_deliveries: 3, native: {BackOff: [5s, 30s]}, handler: {time: 100ms}}]
events: [{at: 0s, for: 1s, outage: billing}]
expect: {billing.failures: 3, billing.acked: 0}

title: A short outage uses up a record's deliveries
description: A released record comes straight back, so its five deliveries are over in half a second.
broker: kafka-share
producers: [{count: 1}]
groups: [{name: billing, handler: {time: 100ms}}]
events: [{at: 0s, for: 1s, outage: billing}]
expect: {billing.deliveries: 5, billing.lost: 1}

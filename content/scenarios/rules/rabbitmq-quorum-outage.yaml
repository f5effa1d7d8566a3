title: A brief outage uses up a quorum queue's limit
description: Requeues are immediate, so 21 deliveries of 10 ms are over long before the outage of a second is.
broker: rabbitmq-quorum
producers: [{count: 1}]
groups: [{name: billing, handler: {time: 10ms}}]
events: [{at: 0s, for: 1s, outage: billing}]
expect: {billing.deliveries: 21, billing.lost: 1}

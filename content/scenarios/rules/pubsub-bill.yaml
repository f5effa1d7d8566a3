title: What Pub/Sub bills
description: A hundred small messages a second are billed as 1,000 bytes each, going in and coming out. That is 483 GiB a month, of which 10 are free.
broker: google-pubsub
until: 10s
producers: [{count: 1000, rate: 100/s, size: 100B}]
groups: [{name: billing}]
expect: {cost.broker: 18.47}

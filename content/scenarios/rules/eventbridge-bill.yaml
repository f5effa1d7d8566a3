title: What EventBridge bills
description: One event of 100 KB a second is billed as 5.184 million a month. The queue behind the rule bills 12.96 million requests of its own.
broker: eventbridge
until: 100s
producers: [{count: 100, rate: 1/s, size: 100KB}]
groups: [{name: billing}]
expect: {cost.broker: 9.97}

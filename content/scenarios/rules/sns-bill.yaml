title: What SNS bills
description: One message of 100 KB a second is 5.184 million requests a month, less the free million. The queue behind the topic bills 12.96 million of its own.
broker: sns
until: 100s
producers: [{count: 100, rate: 1/s, size: 100KB}]
groups: [{name: billing}]
expect: {cost.broker: 6.88}

title: What SQS bills
description: One message of 100 KB a second is 2.592 million a month. A send and a receive are two requests each and a delete is one, less the free million.
broker: sqs
until: 100s
producers: [{count: 100, rate: 1/s, size: 100KB}]
groups: [{name: billing}]
expect: {cost.broker: 4.78}

title: What a FIFO queue bills
description: Ten messages a second are 25.92 million a month, at three requests each, less the free million.
broker: sqs-fifo
until: 100s
producers: [{count: 1000, rate: 10/s}]
groups: [{name: billing}]
expect: {cost.broker: 38.38}

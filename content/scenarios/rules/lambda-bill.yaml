title: What Lambda bills
description: Ten runs of 100 ms a second, with half a gigabyte each, are 25.92 million invocations and 1.296 million GB-seconds a month, less the free tier.
broker: sqs
until: 100s
producers: [{count: 1000, rate: 10/s}]
groups: [{name: billing, runner: lambda, batch: 1, handler: {time: 100ms}}]
expect: {cost.workers: 19.92}

title: NSQ's limits on a delay and on RDY
description: The daemon refuses a delay above an hour, and a RDY count above 2,500.
broker: nsq
producers: [{count: 1, delay: 2h}]
groups: [{name: billing, prefetch: 3000}]
expect: {findings.setting-out-of-range: 2}

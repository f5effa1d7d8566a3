title: Prefetched messages reach the limit beside the one that crashes
description: The first message kills the worker each time. The four behind it never run, and are dropped with it.
broker: rabbitmq-quorum
producers: [{count: 5}]
groups: [{name: billing, startup: 1s, handler: {time: 100ms, crash: [1]}}]
expect: {billing.runs: 21, billing.lost: 5}

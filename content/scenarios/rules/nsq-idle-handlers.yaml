title: MaxInFlight keeps further handlers idle
description: Both workers have four handlers. With the default of one message in flight, four messages take four times as long.
broker: nsq
producers: [{count: 4}]
groups:
  - {name: default, concurrency: 4, handler: {time: 1s}}
  - {name: raised, concurrency: 4, prefetch: 4, handler: {time: 1s}}
expect: {default.latency_ms.max: 4s, raised.latency_ms.max: 1s}

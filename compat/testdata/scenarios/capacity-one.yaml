title: One worker under random load
description: The worker can handle ten messages a second. Arrivals and handler times both vary at random.
broker: rabbitmq
topics:
  - {name: orders}
producers:
  - {count: 3000, rate: 8/s, arrivals: poisson}
groups:
  - {name: billing, workers: 1, prefetch: 1, handler: {time: {exponential: 100ms}}}
expect:
  billing.acked: 3000
  # M/M/1 gives a mean of 500 ms and a median of 347 ms. The bounds allow for so short a run.
  billing.latency_ms.mean: "> 350"
  billing.latency_ms.p50: "< 500"

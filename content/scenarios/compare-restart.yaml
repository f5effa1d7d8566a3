title: The only worker restarts
description: A worker is away for four seconds while orders keep coming. What it finds when it returns depends on whether the broker stores messages.
broker: nats
producers:
  - {count: 20, rate: 2/s}
groups:
  - {name: billing, handler: {time: 300ms}}
events:
  - {at: 2100ms, for: 4s, crash: billing}
expect:
  # The order that was running, and the 8 that are published in the 4 seconds.
  billing.lost: 9

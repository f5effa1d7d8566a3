# After https://github.com/hmchangw/newchat/issues/346
title: A blip uses up every retry
description: The database is away for half a second. A nak comes back at once, so all five deliveries are spent in 50 ms.
broker: jetstream
producers:
  - {count: 1}
groups:
  - name: store
    max_deliveries: 5
    handler: {time: 10ms}
events:
  - {at: 0s, outage: store, for: 500ms}
expect:
  store.failures: 5
  store.acked: 0
  elapsed_ms: 50
  findings.healthy-dead-lettered: 1

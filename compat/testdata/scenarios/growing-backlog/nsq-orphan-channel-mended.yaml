title: An ephemeral channel goes with its reader
description: Nothing is kept for it, which also means that it misses what is sent while its reader is away.
broker: nsq
producers:
  - {count: 100, rate: 10/s}
groups:
  - name: live
    handler: {time: 50ms}
  - name: old-debug
    workers: 0
    ephemeral: true
expect:
  live.acked: 100
  old-debug.held: 0

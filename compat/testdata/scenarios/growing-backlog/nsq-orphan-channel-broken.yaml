# After https://github.com/nsqio/nsq/issues/1175
title: A forgotten NSQ channel fills the disk
description: Each channel gets its own copy of every message, whether or not anything reads it.
broker: nsq
producers:
  - {count: 100, rate: 10/s}
groups:
  - name: live
    handler: {time: 50ms}
  - name: old-debug
    workers: 0
expect:
  live.acked: 100
  old-debug.copies: 100
  old-debug.held: 100
  findings.orphaned-group: 1

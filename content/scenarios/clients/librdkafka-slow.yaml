title: librdkafka is evicted for one slow record
description: It polls after each record, so only the second, which takes longer than the whole interval, has it evicted.
broker: kafka
producers:
  - {count: 6}
groups:
  - name: billing
    client: librdkafka
    native: {session.timeout.ms: 6000, max.poll.interval.ms: 6000}
    handler: {time: [2s, 8s, 2s, 2s, 2s, 2s]}
expect:
  billing.evictions: 1
  billing.acked: 6
  billing.duplicates: 0

title: KEDA's default target on eight brokers
description: One worker holds a long job, and 20 or 40 messages wait. Each scaler has its own target, and only some count the job in hand.
broker: sqs
until: 1m
topics:
  - {name: sqs}
  - {name: kafka, broker: kafka, partitions: 7}
  - {name: rabbitmq, broker: rabbitmq}
  - {name: jetstream, broker: jetstream}
  - {name: nsq, broker: nsq}
  - {name: pulsar, broker: pulsar}
  - {name: redis, broker: redis-streams}
  - {name: pubsub, broker: google-pubsub}
producers:
  - {topic: sqs, count: 21}
  - {topic: kafka, count: 21}
  - {topic: rabbitmq, count: 41}
  - {topic: jetstream, count: 21}
  - {topic: nsq, count: 21}
  - {topic: pulsar, count: 21}
  - {topic: redis, count: 21}
  - {topic: pubsub, count: 21}
groups:
  - {name: sqs, topic: sqs, prefetch: 1, extend: true, autoscale: {min: 1, max: 10}, handler: {time: 2m}}
  - {name: kafka, topic: kafka, prefetch: 1, autoscale: {min: 1, max: 10}, handler: {time: 2m}}
  - {name: rabbitmq, topic: rabbitmq, prefetch: 1, autoscale: {min: 1, max: 10}, handler: {time: 2m}}
  - {name: jetstream, topic: jetstream, prefetch: 1, extend: true, autoscale: {min: 1, max: 10}, handler: {time: 2m}}
  - {name: nsq, topic: nsq, prefetch: 1, extend: true, autoscale: {min: 1, max: 10}, handler: {time: 2m}}
  - {name: pulsar, topic: pulsar, prefetch: 1, subscription: shared, autoscale: {min: 1, max: 10}, handler: {time: 2m}}
  - {name: redis, topic: redis, prefetch: 1, autoscale: {min: 1, max: 10}, handler: {time: 2m}}
  - {name: pubsub, topic: pubsub, prefetch: 1, autoscale: {min: 1, max: 10}, handler: {time: 2m}}
expect:
  sqs.peak_workers: 5
  kafka.peak_workers: 3
  rabbitmq.peak_workers: 2
  jetstream.peak_workers: 3
  nsq.peak_workers: 2
  pulsar.peak_workers: 3
  redis.peak_workers: 4
  pubsub.peak_workers: 3

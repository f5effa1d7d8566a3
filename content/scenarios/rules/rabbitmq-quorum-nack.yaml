title: From 4.3 a nack does not count, and can be delayed
description: The failing message passes the limit of 20 and loops. With delayed retry it loops more slowly.
broker: rabbitmq-quorum
until: 1m
producers: [{count: 1}]
groups:
  - {name: default, native: {rabbit_version: "4.3"}, handler: {time: 1s, poison: [1]}}
  - {name: delayed, native: {x-delayed-retry-type: all, x-delayed-retry-min: 9000}, handler: {time: 1s, poison: [1]}}
expect: {default.failures: 60, default.lost: 0, delayed.failures: 6}

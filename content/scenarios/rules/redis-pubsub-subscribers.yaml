title: Every Redis subscriber gets every message
description: Two instances both handle all five messages, and the star in their pattern matches across dots.
broker: redis-pubsub
producers: [{count: 5, subject: orders.eu.new}]
groups: [{name: billing, workers: 2, native: {filter: "orders.*"}}]
expect: {billing.runs: 10}

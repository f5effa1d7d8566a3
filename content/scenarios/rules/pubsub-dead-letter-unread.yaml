title: A dead-letter topic needs a subscription
description: This one has none, so the message is not kept there.
broker: google-pubsub
until: 1m
topics: [{name: orders}, {name: dead}]
producers: [{topic: orders, count: 1}]
groups: [{name: billing, topic: orders, dead_letter: dead, handler: {time: 1s, poison: [1]}}]
expect: {billing.dead_lettered: 0, billing.acked: 0}

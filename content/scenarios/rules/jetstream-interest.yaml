title: An interest stream keeps nothing for a later consumer
description: The five messages were published before the consumer existed.
broker: jetstream
topics: [{name: orders, native: {Retention: interest}}]
producers: [{count: 5}]
groups: [{name: billing, join_at: 1s}]
expect: {confirmed: 5, billing.copies: 0}

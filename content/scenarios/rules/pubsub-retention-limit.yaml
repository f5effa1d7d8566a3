title: Pub/Sub keeps a message for at most 31 days
description: The service refuses a longer retention.
broker: google-pubsub
topics: [{name: orders, retention: 40d}]
producers: [{count: 1}]
groups: [{name: billing}]
expect: {findings.setting-out-of-range: 1}

title: RabbitMQ's limits on size and priorities
description: The broker refuses a size limit above its ceiling, and more than 255 priorities.
broker: rabbitmq
topics: [{name: orders, native: {max_message_size: 600MiB}}]
producers: [{count: 1}]
groups: [{name: billing, native: {x-max-priority: 256}}]
expect: {findings.setting-out-of-range: 2}

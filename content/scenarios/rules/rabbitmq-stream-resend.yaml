title: A stream drops a resend by its publishing id
description: The confirms are lost for a while, so the producer sends again. Each message is stored once.
broker: rabbitmq-stream
producers: [{name: shop, count: 5, start: 1s, confirm: all, resend: true, idempotent: true}]
groups: [{name: billing}]
events: [{at: 0s, for: 5s, drop_confirms: shop}]
expect: {resent: 5, stored_twice: 0, billing.acked: 5}

title: The producer waits for confirms and resends
description: A message counts as sent only when the broker has confirmed it.
broker: rabbitmq
producers:
  - {count: 10, rate: 1/s, confirm: all, resend: true}
groups:
  - {name: billing}
events:
  - {at: 3500ms, for: 3s, kill_node: 1}
expect:
  confirmed_lost: 0
  billing.acked: 10

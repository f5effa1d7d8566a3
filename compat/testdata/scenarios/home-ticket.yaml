title: A support ticket
description: >-
  One agent takes each ticket, while the customer and a dashboard are told of all. Ticket 2 takes longer
  than the timeout, so a second agent is given it too.
broker: sns
topics:
  - {name: tickets}
producers:
  - {name: help form, count: 6, rate: 1/5s, subject: ticket.opened}
groups:
  - name: agents
    actor: person
    workers: 3
    ack_timeout: 30s
    handler: {time: [8s, 40s, 8s, 8s, 8s, 8s]}
  - {name: email-customer, workers: 1, handler: {time: 1s}}
  - {name: dashboard, workers: 1, handler: {time: 100ms}}
expect:
  agents.acked: 6
  agents.repeated_effects: 1
  email-customer.runs: 6
  dashboard.runs: 6

title: The autoscaler removes the busy worker
description: The autoscaler counts only visible messages, so a ten-minute job looks like an empty queue. After the cool-down it kills the worker, on every try.
broker: sqs
producers:
  - {count: 1}
groups:
  - name: videos
    extend: true
    max_deliveries: 3
    dead_letter: true
    grace: 30s
    autoscale: {cooldown: 5m, count_in_flight: false}
    handler: {time: 10m}
expect:
  videos.runs: 3
  videos.dead_lettered: 1
  findings.autoscaler-removed-busy-worker: 1

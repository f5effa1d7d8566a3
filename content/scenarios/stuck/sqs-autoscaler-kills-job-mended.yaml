title: The autoscaler counts messages in flight
description: The running job counts as backlog, so its worker stays.
broker: sqs
producers:
  - {count: 1}
groups:
  - name: videos
    extend: true
    max_deliveries: 3
    dead_letter: true
    grace: 30s
    autoscale: {cooldown: 5m, count_in_flight: true}
    handler: {time: 10m}
expect:
  videos.deliveries: 1
  videos.acked: 1

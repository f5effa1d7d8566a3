title: The first channel inherits the topic's messages
description: Five messages wait in a topic with no channel. The first channel gets them all, and the second none.
broker: nsq
producers: [{count: 5}]
groups:
  - {name: first, join_at: 1s}
  - {name: second, join_at: 2s}
expect: {first.acked: 5, second.copies: 0}

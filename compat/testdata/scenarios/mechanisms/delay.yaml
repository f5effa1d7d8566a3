title: A delayed message is overtaken
broker: sqs
producers:
  - {count: 1, keys: [alice], delay: 2s}
  - {count: 1, keys: [alice]}
groups:
  - {name: billing}

title: The share consumer refuses auto.offset.reset
description: That setting belongs to consumer groups.
broker: kafka-share
producers: [{count: 1}]
groups: [{name: billing, native: {auto.offset.reset: earliest}}]
expect: {findings.setting-refused: 1}

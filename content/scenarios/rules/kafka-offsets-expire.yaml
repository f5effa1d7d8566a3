title: A group that is empty for a week loses its offsets
description: The worker is away for eight days. It starts again at the earliest record, and repeats the five that it had finished.
broker: kafka
topics: [{name: orders, retention: 30d}]
producers: [{count: 5, rate: 1/s}]
groups: [{name: billing, start_from: earliest}]
events: [{at: 1h, for: 8d, crash: billing}]
expect: {billing.duplicates: 5}

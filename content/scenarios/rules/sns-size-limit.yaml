title: An SNS topic allows at most 1 MiB
description: The service refuses a higher limit.
broker: sns
topics: [{name: orders, native: {MaximumMessageSize: 2MiB}}]
producers: [{count: 1}]
groups: [{name: billing}]
expect: {findings.setting-out-of-range: 1}

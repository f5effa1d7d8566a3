title: Records on a new partition are skipped
description: A second partition is added, and producers use it at once. The group learns of it at its next metadata refresh, and starts at its end.
broker: kafka
topics:
  - {name: orders, partitions: 1}
producers:
  - {rate: 6/min, for: 6m}
groups:
  - {name: billing, start_from: latest}
events:
  - {at: 55s, add_partitions: orders, to: 2}
expect:
  billing.lost: 12
  findings.new-partitions-skipped: 1

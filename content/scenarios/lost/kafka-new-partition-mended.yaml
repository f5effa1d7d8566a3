title: The group starts a new partition at its beginning
description: The records still wait for the metadata refresh, but none is skipped.
broker: kafka
topics:
  - {name: orders, partitions: 1}
producers:
  - {rate: 6/min, for: 6m}
groups:
  - {name: billing, start_from: earliest}
events:
  - {at: 55s, add_partitions: orders, to: 2}
expect:
  billing.lost: 0
  billing.acked: 36

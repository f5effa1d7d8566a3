title: A headers exchange matches all or any
broker: rabbitmq
topics:
  - {name: orders, routing: headers}
producers:
  - {count: 1, headers: {region: eu, tier: gold}}
  - {count: 1, headers: {region: eu}}
  - {count: 1, headers: {region: us, tier: gold}}
  - {count: 1, headers: {region: us}}
groups:
  - {name: both, native: {filter: {x-match: all, region: eu, tier: gold}}}
  - {name: either, native: {filter: {x-match: any, region: eu, tier: gold}}}

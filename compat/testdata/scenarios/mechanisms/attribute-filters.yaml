title: Subscription filters on attributes
broker: google-pubsub
producers:
  - {count: 1, headers: {region: eu-west}}
  - {count: 1, headers: {region: us-east}}
  - {count: 1, headers: {tier: gold}}
groups:
  - {name: equal, native: {filter: 'attributes.region = "us-east"'}}
  - {name: unequal, native: {filter: 'attributes.region != "us-east"'}}
  - {name: prefix, native: {filter: 'hasPrefix(attributes.region, "eu-")'}}
  - {name: absent, native: {filter: "NOT attributes:region"}}

title: Filter policies on attributes and on the body
broker: sns
producers:
  - {count: 1, headers: {region: eu-west, total: 250}, body: {tier: gold}}
  - {count: 1, headers: {region: us-east, total: 50}, body: {tier: basic}}
  - {count: 1, headers: {total: 100}, body: {tier: gold}}
  - {count: 1, headers: {region: test}, body: {tier: basic}}
groups:
  - {name: prefix, native: {filter: {region: [{prefix: eu-}]}}}
  - {name: not-test, native: {filter: {region: [{anything-but: [test]}]}}}
  - {name: large, native: {filter: {total: [{numeric: [">=", 100]}]}}}
  - {name: gold, native: {FilterPolicyScope: MessageBody, filter: {tier: [gold]}}}

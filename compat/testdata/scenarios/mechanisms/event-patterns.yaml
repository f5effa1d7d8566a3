title: Event patterns pick what each rule gets
broker: eventbridge
producers:
  - {count: 1, body: {source: shop, detail-type: placed, detail: {region: eu-west, total: 250}}}
  - {count: 1, body: {source: shop, detail-type: refunded, detail: {region: us-east, total: 50}}}
  - {count: 1, body: {source: till, detail-type: placed, detail: {total: 100}}}
  - {count: 1, body: {source: till, detail-type: voided, detail: {region: us-east, total: 5}}}
groups:
  - {name: exact, native: {filter: {source: [shop], detail-type: [placed, refunded]}}}
  - {name: prefix, native: {filter: {detail: {region: [{prefix: eu-}]}}}}
  - {name: large, native: {filter: {detail: {total: [{numeric: [">=", 100]}]}}}}
  - {name: no-region, native: {filter: {detail: {region: [{exists: false}]}}}}

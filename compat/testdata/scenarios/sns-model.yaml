title: A topic copies into three queues
description: Billing and the archive take every order. A filter policy gives the VAT service only the European ones.
broker: sns
topics:
  - {name: orders}
producers:
  - {name: eu-shop, count: 20, rate: 2/s, headers: {region: eu}}
  - {name: us-shop, count: 40, rate: 4/s, headers: {region: us}}
groups:
  - {name: billing, workers: 2, handler: {time: 200ms}}
  - {name: vat, native: {filter: {region: [eu]}}, handler: {time: 200ms}}
  - {name: archive, workers: 0}
until: 15s
expect:
  billing.acked: 60
  vat.copies: 20
  archive.held: 60

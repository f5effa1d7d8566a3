title: Rules match on the event's content
description: Billing takes every order, and review takes the large ones too. No rule asks for refunds.
broker: eventbridge
topics:
  - {name: shop}
producers:
  - {name: small, count: 30, rate: 3/s, body: {source: shop, detail-type: OrderPlaced, detail: {total: 40}}}
  - {name: large, count: 10, rate: 1/s, body: {source: shop, detail-type: OrderPlaced, detail: {total: 900}}}
  - {name: refunds, count: 5, rate: 30/m, body: {source: shop, detail-type: OrderRefunded, detail: {total: 40}}}
groups:
  - name: billing
    workers: 2
    native: {filter: {detail-type: [OrderPlaced]}}
    handler: {time: 200ms}
  - name: review
    native: {filter: {detail: {total: [{numeric: [">", 500]}]}}}
    handler: {time: 500ms}
expect:
  billing.acked: 40
  review.acked: 10
  unrouted: 5
  refused: 0

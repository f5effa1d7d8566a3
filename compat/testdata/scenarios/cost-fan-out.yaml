title: One publish, many billed requests
description: Three queues each take a copy of every order, and one of them retries a fifth of its runs.
broker: sns
topics:
  - {name: orders}
producers:
  - {name: eu-shop, count: 50, rate: 5/s, subject: orders.eu}
  - {name: us-shop, count: 150, rate: 15/s, subject: orders.us}
groups:
  - {name: billing, workers: 2, retry: {delay: 1s}, handler: {time: 50ms, fail_rate: 20%}}
  - {name: shipping, workers: 2, handler: {time: 50ms}}
  - {name: vat, workers: 2, filter: "orders.#", handler: {time: 50ms}}
expect:
  published: 200
  shipping.deliveries: 200
  vat.deliveries: 200
  billing.deliveries: "> 220" # 200 / 0.8 = 250 on average

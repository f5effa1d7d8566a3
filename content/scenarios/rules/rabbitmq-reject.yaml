title: A rejected message needs an exchange and a queue behind it
description: Three queues reject the same message. Only the one whose dead-letter exchange has a queue keeps it.
broker: rabbitmq
topics: [{name: orders}, {name: unbound}, {name: bound}]
producers: [{topic: orders, count: 1}]
groups:
  - {name: none, topic: orders, on_failure: reject, handler: {poison: [1]}}
  - {name: exchange, topic: orders, on_failure: reject, dead_letter: unbound, handler: {poison: [1]}}
  - {name: both, topic: orders, on_failure: reject, dead_letter: bound, handler: {poison: [1]}}
  - {name: parked, topic: bound, workers: 0}
expect: {none.lost: 1, exchange.lost: 1, both.dead_lettered: 1, parked.held: 1}

title: Empty words, an inner hash, and two bindings that both match
broker: rabbitmq
producers:
  - {count: 1, subject: ""}
  - {count: 1, subject: orders.}
  - {count: 1, subject: orders..new}
  - {count: 1, subject: orders.new}
  - {count: 1, subject: orders.eu.de.new}
  - {count: 1, subject: orders}
groups:
  - {name: inner, filter: "orders.#.new"}
  - {name: star, filter: "*"}
  - {name: gap, filter: "orders.*.new"}
  - {name: twice, bindings: [{filter: "orders.*"}, {filter: "#.new"}]}

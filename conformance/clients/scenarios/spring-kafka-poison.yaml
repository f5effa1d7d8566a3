title: A record that always fails is tried ten times and then skipped
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-kafka
    handler: {poison: [3]}

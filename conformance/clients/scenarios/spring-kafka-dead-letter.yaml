title: With a recoverer, a record goes to the dead-letter topic after its last try
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-kafka
    max_deliveries: 3
    dead_letter: true
    handler: {poison: [3]}

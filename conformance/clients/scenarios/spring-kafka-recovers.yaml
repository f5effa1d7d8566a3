title: A record that fails three times succeeds on its fourth try
broker: kafka
producers: [{count: 10}]
groups:
  - name: billing
    client: spring-kafka
    handler: {fail_first: {3: 3}}

# Imported from a CloudFormation template. The file says nothing of traffic or handlers:
# replace what is marked "assumed" with figures of your own.
title: template.yaml
broker: sns

topics:
  - name: Orders

# assumed: a few messages for each binding
producers:
  - {topic: Orders, count: 5, rate: 1/s, headers: {state: paid}}
  - {topic: Orders, count: 5, rate: 1/s}

groups:
  - name: Billing
    bindings:
      - topic: Orders
        native:
          filter: {state: [paid]}
    ack_timeout: 30s # VisibilityTimeout
    runner: lambda # Charge
    function_timeout: 30s # Timeout of Charge
    handler:
      time: 100ms # assumed
  - name: Mail
    topic: Orders
    runner: lambda # Mail
    function_timeout: 3s # Timeout, by default
    invoke: async
    handler:
      time: 100ms # assumed

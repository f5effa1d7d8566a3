- reason: No file says that a handler takes a minute. What rests on that assumption is a note that states the threshold.
  now:
    - "audit nats.json: findings.timeout-below-handler-time/billing.severity = note"
    - "audit plan.json: findings.timeout-below-handler-time/stats.severity = note"
    - "audit template.yaml: findings.timeout-below-handler-time/Shipping.severity = note"

id: eventbridge
name: EventBridge
order: 110
version: "2026"
settings_from: sqs
without: [delay]

colour: {light: "#7d4a2b", dark: "#d9b08f"}
glyph: "M2 12h20M7 12V5M12 12v7M17 12V5M5 5h4M10 19h4M15 5h4"

card:
  summary: "AWS's event router: rules match on an event's JSON and hand it to targets."
  picture: "A sorting office that reads each letter and forwards a copy to everyone who asked for that kind."
  use: "Routing by content between teams and accounts, and reacting to AWS's own events."
  avoid: "As a work queue, or for high volumes of small events, where its price for each event adds up."

terms:
  message: "event"
  topic: "event bus"
  group: "rule"
  worker: "consumer"
  key: "event group (new bus only)"
  ack: "DeleteMessage"
  nack: "ChangeMessageVisibility"
  backlog: "visible messages"

concepts:
  publish_to: {text: "An event bus", source: bus}
  group: {text: "A rule's target, usually an SQS queue", source: bus}
  workers: {text: "Consumers of that queue, or Lambda invocations", source: sqs}
  parallelism: {text: "The target, and a regional quota on invocations", source: quotas}
  order_unit: {text: "None on a Classic bus", source: new-bus}
  backlog: {text: "In the target; a Classic bus has none to read", source: bus}
  fan_out: {text: "A copy for each target of each matching rule", source: bus}
  push_or_pull: {text: "Push to the target", source: bus}
  retry: {text: "The hand-off is retried for {{handoff_max_age}}; failed work is the target's business", source: dlq}
  isolation: {text: "Separate targets, but shared account quotas", source: quotas}

dimensions:
  core_idea: {text: "Match on content, then hand off", source: bus}
  order: {text: "None on Classic; by event group on the new bus", source: new-bus}
  idle_workers: {text: "No, behind a standard queue", source: sqs}
  push_or_pull: {text: "Push", source: bus}
  backpressure: {text: "None from targets. Past a quota, publishes are throttled and invocations delayed", source: quotas}
  partition: {text: "None", source: bus}
  scaling: {text: "Scale the target; ask for higher quotas", source: quotas}
  replay: {text: "From an archive, out of order; the new bus retains events itself", source: api}
  abandoned_group: {text: "The rule keeps filling its queue, up to retention. Remove its targets, then the rule and the queue", source: sqs}

features:
  model: {text: "Content router", source: bus}
  order: {text: "None on Classic; by event group on the new bus", source: new-bus}
  guarantees: {text: "At least once, until the hand-off retries run out", source: repeats}
  retention: {text: "Classic: only in an archive. New bus: up to {{new_bus_retention}}", source: new-bus}
  replay: {text: "From an archive; on the new bus, from a start position", source: api}
  size: {text: "{{max_size}} for a whole request", source: api}
  tenancy: {text: "Buses, shared between accounts", source: new-bus}
  geo_replication: {text: "Global endpoints fail over to a bus in a second region", source: api}
  upkeep: {text: "No servers; rules, permissions and a dead-letter queue for each target", source: bus}
  hosted: {text: "AWS only", source: bus}
  protocol: {text: "HTTPS API, JSON events", source: api}
  durability: {text: "Held while the hand-off is retried, then kept by the target", source: dlq}
  routing: {text: "Event patterns on any field of the event", source: bus}
  dead_letters: {text: "For each target, for failed hand-offs only, with the error attached", source: dlq}
  dedup: {text: "None on Classic; for {{new_bus_dedup_window}} on the new bus", source: new-bus}
  expiry: {text: "A hand-off is given up after {{handoff_max_age}}", source: api}
  delay: {text: "None on the bus; EventBridge Scheduler sends at a set time", source: scheduler}
  priority: {text: "None: route to a queue for each level", source: bus}
  monitoring: {text: "`FailedInvocations`, `InvocationsSentToDlq`, `ThrottledRules`, and each target's own metrics", source: metrics}

traits:
  durable: {answer: "yes", text: "With an SQS queue as the target", source: sqs}
  replay: {answer: "partly", text: "From an archive, or on the new bus", source: api}
  key_order: {answer: "partly", text: "Only on the new bus", source: new-bus}
  message_retry: {answer: "yes", text: "In the target's queue", source: sqs}
  dead_letters: {answer: "yes", text: "On the target and on its queue", source: dlq}
  fan_out: {answer: "yes", text: "A copy for each matching rule", source: bus}
  routing: {answer: "yes", text: "Patterns on any field", source: bus}
  delay: {answer: "partly", text: "Through EventBridge Scheduler", source: scheduler}
  priority: {answer: "no", text: "Route to a queue for each level", source: bus}
  managed: {answer: "yes", text: "An AWS service", source: bus}
  self_hosted: {answer: "no", text: "AWS only", source: bus}

settings:
  max_size: {label: "Largest event", type: size, value: "1MiB", scope: topic, source: api, note: "The limit is on all the entries of one `PutEvents` request together."}
  filter: {label: "Event pattern", name: "EventPattern", type: text, source: api, note: "Every field must match; a list offers alternatives."}
  handoff_dead_letter: {label: "Dead-letter queue of the target", name: "DeadLetterConfig", type: text, source: dlq, note: "A standard SQS queue. It takes what could not be handed over, never a handler's failure."}
  handoff_retries: {label: "Hand-off retries", name: "RetryPolicy.MaximumRetryAttempts", type: count, value: "185", max: "185", source: dlq, note: "With exponential backoff and jitter, for at most {{handoff_max_age}}."}

facts:
  handoff_max_age: {label: "How long a hand-off is retried", type: duration, value: "24h", source: dlq, not_modelled: never, name: "MaximumEventAgeInSeconds"}
  max_batch: {label: "Events in one call", type: count, value: "10", source: api, not_modelled: never, name: "PutEvents"}
  max_targets: {label: "Targets per rule", type: count, value: "5", source: api, not_modelled: never}
  max_rules: {label: "Rules per bus, in most regions", type: count, value: "300", source: quotas, not_modelled: too-many-groups}
  pattern_length: {label: "Characters in a pattern, by default", type: count, value: "2048", source: quotas, not_modelled: too-long-filter}
  publish_rate: {label: "Publish calls a second in US East (N. Virginia)", name: "PutEvents", type: count, value: "10000", source: quotas, not_modelled: rate-over, note: "Much lower in most other regions."}
  archive_retention: {label: "Retention of an archive, by default", type: duration, value: "unlimited", source: api, not_modelled: rewind, name: "RetentionDays"}
  new_bus_retention: {label: "New bus: longest retention", type: duration, value: "365d", source: new-bus, not_modelled: never}
  new_bus_dedup_window: {label: "New bus: deduplication window", type: duration, value: "5m", source: new-bus, not_modelled: never}
  new_bus_retries: {label: "New bus: hand-off retries, by default", type: count, value: "5", source: api-v2, not_modelled: never, name: "MaxRetryAttempts"}
  new_bus_max_age: {label: "New bus: how long a hand-off is retried, by default", type: duration, value: "5m", source: api-v2, not_modelled: never}
  price_events: {label: "Your own events, on a Classic bus", type: price, value: "1.00", source: prices, scenario: rules/eventbridge-bill, unconfirmed: true, unit: "per million events", note: "US East (N. Virginia). Batching does not lower it; delivery within the account is free."}
  price_archive: {label: "Archive storage", type: price, value: "0.023", source: prices, not_modelled: rewind, unconfirmed: true, unit: "per GB-month"}
  billing_step: {label: "Payload billed as one event", type: size, value: "64KiB", source: prices, scenario: rules/eventbridge-bill, unconfirmed: true}

traps:
  - {text: "A rule's retry policy and dead-letter queue cover the hand-off only. Once Lambda has accepted the event, a failure in your code is Lambda's to retry or discard.", source: async, scenario: lost/eventbridge-retry-hop-broken}
  - {text: "`PutEvents` raises no error when only some entries fail. Check `FailedEntryCount` and send those again.", source: put, not_modelled: never}
  - {text: "An event that matches no rule goes nowhere, and the publish succeeds. Test each pattern against a real event.", source: bus, scenario: rules/eventbridge-no-rule}
  - {text: "A missing permission or a deleted target is not retried. Without a dead-letter queue the event is dropped at once.", source: dlq, not_modelled: never}
  - {text: "The new bus gives up after {{new_bus_retries}} retries or {{new_bus_max_age}} by default, where Classic tries for {{handoff_max_age}}. Set the policy when you move.", source: api-v2, not_modelled: never}

sources:
  api: {title: "Amazon EventBridge API model", url: "https://github.com/boto/botocore/blob/develop/botocore/data/events/2015-10-07/service-2.json", version: "botocore 1.45.8, December 2026"}
  api-v2: {title: "EventBridge Custom Event Bus API model", url: "https://github.com/boto/botocore/blob/develop/botocore/data/eventbridgev2/2025-05-15/service-2.json", version: "botocore 1.45.8, December 2026"}
  sqs: {title: "Amazon SQS API model", url: "https://github.com/boto/botocore/blob/develop/botocore/data/sqs/2012-11-05/service-2.json", version: "botocore 1.45.8, December 2026"}
  bus: {title: "EventBridge event bus (default and Classic)", url: "https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-event-bus.html", version: "2026"}
  new-bus: {title: "What is the EventBridge Custom Event Bus?", url: "https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-custom-bus-what-is.html", version: "2026"}
  quotas: {title: "Amazon EventBridge quotas", url: "https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-quota.html", version: "Classic bus, undated"}
  dlq: {title: "Event retry policy and dead-letter queues", url: "https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-rule-dlq.html", version: "June 2023"}
  put: {title: "Adding events with PutEvents", url: "https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-putevents.html", version: "June 2023"}
  metrics: {title: "Monitoring Amazon EventBridge", url: "https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-monitoring.html", version: "June 2023"}
  scheduler: {title: "Amazon EventBridge Scheduler", url: "https://docs.aws.amazon.com/eventbridge/latest/userguide/scheduler.html", version: "June 2023"}
  prices: {title: "Amazon EventBridge pricing, as reported by CloudBurn", url: "https://cloudburn.io/blog/amazon-eventbridge-pricing", version: "March 2026"}
  repeats: {title: "Troubleshooting Amazon EventBridge", url: "https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-troubleshooting.html", version: "June 2023"}
  async: {title: "Asynchronous invocation in Lambda", url: "https://docs.aws.amazon.com/lambda/latest/dg/invocation-async.html", version: "2023"}

id: sns
name: SNS
order: 100
version: "2026"
column: AWS (SNS + SQS)
settings_from: sqs
without: [delay]

colour: {light: "#8e2fb0", dark: "#d9a0f2"}
glyph: "M3 12h7M10 12l8-7h3M10 12h11M10 12l8 7h3"

card:
  summary: "AWS's hosted fan-out: a topic pushes a copy to each subscription, usually an SQS queue."
  picture: "A mail room that photocopies each letter into every subscriber's tray, and keeps nothing."
  use: "One event, several independent services, on AWS."
  avoid: "When a new subscriber needs history, or a subscriber has no queue to wait in."

terms:
  message: "message"
  topic: "topic"
  group: "subscription"
  worker: "consumer"
  key: "message group ID"
  ack: "DeleteMessage"
  nack: "ChangeMessageVisibility"
  backlog: "visible messages"

concepts:
  publish_to: {text: "An SNS topic", source: api}
  group: {text: "A subscription with its own SQS queue", source: api}
  workers: {text: "Consumers that poll that queue", source: sqs}
  parallelism: {text: "About {{max_in_flight}} in flight per queue; on FIFO, the active message groups", source: sqs}
  order_unit: {text: "None; a message group on FIFO", source: api}
  backlog: {text: "A copy in each queue", source: sqs}
  fan_out: {text: "SNS copies to each subscription whose filter matches", source: api}
  push_or_pull: {text: "SNS pushes to the queue; workers pull", source: api}
  retry: {text: "Reappears after the visibility timeout; dead-lettered at `maxReceiveCount`", source: sqs}
  isolation: {text: "Complete: queues share nothing", source: sqs}

dimensions:
  core_idea: {text: "Copy to queues, then lease each message", source: api}
  order: {text: "None; by message group on FIFO", source: api}
  idle_workers: {text: "No; on FIFO, yes, beyond the active message groups", source: sqs}
  push_or_pull: {text: "Pull, by long polling", source: sqs}
  backpressure: {text: "None on producers: a queue's depth is unbounded", source: sqs}
  partition: {text: "None. A FIFO message group is a key, with no fixed count or owner", source: api}
  scaling: {text: "Add consumers; on FIFO, add message groups", source: sqs}
  replay: {text: "Only from a FIFO topic's archive", source: api}
  abandoned_group: {text: "Its queue fills until retention ({{retention}} by default) deletes the oldest. Unsubscribe and delete the queue", source: sqs}

features:
  model: {text: "Pub/sub, into queues", source: api}
  order: {text: "None; by message group on FIFO topics", source: api}
  guarantees: {text: "At least once, until the delivery retries run out", source: retries}
  retention: {text: "None in a standard topic; {{retention}} by default in each queue", source: sqs}
  replay: {text: "FIFO topics with an archive", source: api}
  size: {text: "{{max_size}} by default, at most {{largest_size}}", source: api}
  tenancy: {text: "Accounts, IAM and topic policies", source: api}
  geo_replication: {text: "A topic lives in one region, and can deliver to queues in others", source: regions}
  upkeep: {text: "No servers; a queue, a queue policy and a dead-letter queue for each subscriber", source: api}
  hosted: {text: "AWS only", source: api}
  protocol: {text: "HTTPS API; delivers to SQS, Lambda, Firehose, HTTP, email, SMS and mobile push", source: api}
  durability: {text: "Saved before the publish returns, then kept by each queue", source: api}
  routing: {text: "A filter policy for each subscription, on attributes or on a JSON body", source: api}
  dead_letters: {text: "Two: the subscription's takes failed hand-offs, the queue's takes failed work", source: dlq}
  dedup: {text: "FIFO topics only, for {{fifo_dedup_window}}", source: api}
  expiry: {text: "Each queue's retention; an expired message is deleted", source: sqs}
  delay: {text: "None in the topic; a queue can delay all its messages", source: sqs}
  priority: {text: "None: filter into a queue for each level", source: api}
  monitoring: {text: "`NumberOfNotificationsFailed`, `NumberOfNotificationsFilteredOut`, and each queue's age and depth", source: metrics}

traits:
  durable: {answer: "yes", text: "In each subscriber's SQS queue", source: sqs}
  replay: {answer: "partly", text: "FIFO topics with an archive", source: api}
  key_order: {answer: "partly", text: "With a FIFO topic and FIFO queues", source: api}
  message_retry: {answer: "yes", text: "Each message has its own visibility timeout", source: sqs}
  dead_letters: {answer: "yes", text: "On the subscription and on the queue", source: dlq}
  fan_out: {answer: "yes", text: "A copy for each subscription", source: api}
  routing: {answer: "yes", text: "Filter policies on attributes or body", source: api}
  delay: {answer: "partly", text: "Only a whole queue, briefly", source: sqs}
  priority: {answer: "no", text: "Filter into a queue for each level", source: api}
  managed: {answer: "yes", text: "An AWS service", source: api}
  self_hosted: {answer: "no", text: "AWS only", source: api}

settings:
  max_size: {label: "Largest message", name: "MaximumMessageSize", type: size, value: "256KiB", scope: topic, max: 1MiB, source: api, note: "Above the default, a topic may have at most {{large_subscriptions}} subscriptions, all SQS, Lambda or Firehose."}
  filter: {label: "Filter policy", name: "FilterPolicy", type: text, source: api, note: "Without one, a subscription gets every message."}
  filter_scope: {label: "What the filter reads", name: "FilterPolicyScope", type: choice, value: "MessageAttributes", choices: {MessageAttributes: attributes, MessageBody: body}, source: api}
  handoff_dead_letter: {label: "Dead-letter queue of the subscription", name: "RedrivePolicy", type: text, source: dlq, note: "Takes what SNS could not hand to the endpoint. It never sees a failure in a queue's worker or in a function."}

facts:
  largest_size: {label: "Largest message that a topic can allow", type: size, value: "1MiB", source: api, scenario: rules/sns-size-limit}
  large_subscriptions: {label: "Subscriptions of a topic that allows large messages", type: count, value: "100", source: api, not_modelled: groups-over}
  max_batch: {label: "Messages in one publish call", type: count, value: "10", source: api, not_modelled: never, name: "PublishBatch", note: "Entries can fail while the call returns HTTP 200."}
  handoff_attempts: {label: "Attempts to reach SQS or Lambda", type: count, value: "100015", source: retries, not_modelled: never, note: "Spread over {{handoff_period}}. Fixed."}
  handoff_period: {label: "How long SNS tries to reach SQS or Lambda", type: duration, value: "23d", source: retries, not_modelled: never}
  http_retries: {label: "Retries to an HTTP endpoint, by default", type: count, value: "3", source: http, not_modelled: never, name: "numRetries"}
  http_retry_delay: {label: "Wait between HTTP retries, by default", type: duration, value: "20s", source: http, not_modelled: never}
  filter_propagation: {label: "Time for a filter change to take effect, at most", type: duration, value: "15m", source: filters, not_modelled: never}
  fifo_dedup_window: {label: "Deduplication window of a FIFO topic", type: duration, value: "5m", source: api, not_modelled: fifo-topic}
  fifo_rate: {label: "Messages a second on a FIFO topic, by default", type: count, value: "3000", source: api, not_modelled: fifo-topic, name: "FifoThroughputScope", note: "More when the scope is `MessageGroup`."}
  price_publishes: {label: "Publishes to a standard topic", type: price, value: "0.50", source: prices, scenario: rules/sns-bill, unconfirmed: true, unit: "per million requests", note: "US East (N. Virginia)."}
  price_sqs_deliveries: {label: "Deliveries to SQS or Lambda", type: price, value: "0", source: billing, not_modelled: never, unconfirmed: true, unit: "per million deliveries", note: "The queue's own requests and data transfer are billed apart."}
  price_http_deliveries: {label: "Deliveries to HTTP", type: price, value: "0.60", source: prices, not_modelled: never, unconfirmed: true, unit: "per million deliveries"}
  free_requests: {label: "Free requests a month", type: count, value: "1000000", source: billing, scenario: rules/sns-bill, unconfirmed: true}
  billing_step: {label: "Payload billed as one request", type: size, value: "64KiB", source: billing, scenario: rules/sns-bill, unconfirmed: true}

traps:
  - {text: "The subscription's dead-letter queue guards only the hop from SNS to the queue. Failed work needs a redrive policy on the queue.", source: dlq, scenario: stuck/sns-wrong-hop-broken}
  - {text: "If the queue's policy does not let the topic send, SNS does not retry. The publish succeeds and the message is lost, or goes to the subscription's dead-letter queue if there is one.", source: dlq, not_modelled: never}
  - {text: "Without `RawMessageDelivery` the queue gets your message wrapped in a JSON envelope, with its attributes inside the body.", source: api, not_modelled: never}
  - {text: "A changed filter policy can take {{filter_propagation}} to apply. Widen the filter well before you publish the new kind of message.", source: filters, not_modelled: never}
  - {text: "An HTTP subscriber gets {{http_retries}} retries, {{http_retry_delay}} apart. A slow deployment outlasts them.", source: http, not_modelled: never}

sources:
  api: {title: "Amazon SNS API model", url: "https://github.com/boto/botocore/blob/develop/botocore/data/sns/2010-03-31/service-2.json", version: "botocore 1.45.8, December 2026"}
  sqs: {title: "Amazon SQS API model", url: "https://github.com/boto/botocore/blob/develop/botocore/data/sqs/2012-11-05/service-2.json", version: "botocore 1.45.8, December 2026"}
  retries: {title: "Amazon SNS message delivery retries", url: "https://docs.aws.amazon.com/sns/latest/dg/sns-message-delivery-retries.html", version: "2026"}
  http: {title: "The delivery policy of an HTTP subscription", url: "https://docs.aws.amazon.com/sns/latest/dg/SendMessageToHttp.retry.html", version: "2026"}
  dlq: {title: "Amazon SNS dead-letter queues", url: "https://docs.aws.amazon.com/sns/latest/dg/sns-dead-letter-queues.html", version: "December 2022"}
  filters: {title: "Amazon SNS subscription filter policies", url: "https://docs.aws.amazon.com/sns/latest/dg/sns-subscription-filter-policies.html", version: "December 2022"}
  regions: {title: "Delivery to another region", url: "https://docs.aws.amazon.com/sns/latest/dg/sns-cross-region-delivery.html", version: "December 2022"}
  metrics: {title: "Monitoring Amazon SNS topics", url: "https://docs.aws.amazon.com/sns/latest/dg/sns-monitoring-using-cloudwatch.html", version: "December 2022"}
  prices: {title: "Amazon SNS pricing, as reported by FactualMinds", url: "https://www.factualminds.com/blog/amazon-sns-pricing-publishes-fanout-protocols/", version: "June 2026"}
  billing: {title: "How Infracost prices an SNS topic", url: "https://github.com/infracost/infracost/blob/95ba4f49a/internal/resources/aws/sns_topic.go", version: "August 2026"}

id: sqs
name: SQS
order: 90
version: "2026"

colour: {light: "#b0246a", dark: "#f28ab9"}
glyph: "M3 7h12M3 17h12M6 12h.01M11 12h.01M17 8l4 4-4 4"

card:
  summary: "AWS's hosted work queue: receive a message, and delete it when the work is done."
  picture: "A tray of jobs. Taking one hides it for a while; unless you throw it away in time, it reappears."
  use: "Background jobs on AWS, at any volume, with nothing to operate."
  avoid: "When you need replay, or one publish has to reach several groups. For order, use a FIFO queue."

terms:
  message: "message"
  topic: "queue"
  group: "queue"
  worker: "consumer"
  key: "message group ID"
  ack: "DeleteMessage"
  nack: "ChangeMessageVisibility"
  backlog: "visible messages"

concepts:
  publish_to: {text: "A queue", source: api}
  group: {text: "A queue: one for each group", source: api}
  workers: {text: "Consumers that poll the same queue", source: api}
  parallelism: {text: "About {{max_in_flight}} messages in flight per queue", source: api}
  order_unit: {text: "None", source: standard}
  backlog: {text: "In the queue", source: api}
  fan_out: {text: "None: send to each queue, or put SNS in front", source: api}
  push_or_pull: {text: "Pull, by long polling", source: api}
  retry: {text: "The message reappears when its visibility timeout ends", source: api}
  isolation: {text: "Complete: queues share nothing", source: api}

dimensions:
  core_idea: {text: "A lease on each message", source: api}
  order: {text: "Best effort, so none to rely on", source: standard}
  idle_workers: {text: "No, while there are messages", source: api}
  push_or_pull: {text: "Pull, up to {{max_batch}} messages a call", source: api}
  backpressure: {text: "None on producers: depth is unbounded. Workers take only what they ask for", source: api}
  partition: {text: "None that you can see", source: standard}
  scaling: {text: "Add consumers", source: standard}
  replay: {text: "No: a deleted message is gone", source: api}
  abandoned_group: {text: "Fills until retention ({{retention}} by default) deletes the oldest. Stop sending and delete the queue", source: api}

features:
  model: {text: "Queue", source: api}
  order: {text: "Best effort", source: standard}
  guarantees: {text: "At least once; a copy can come back even after a delete", source: api}
  retention: {text: "Until deleted: {{retention}} by default, at most {{max_retention}}", source: api}
  replay: {text: "No", source: api}
  size: {text: "{{max_size}}", source: api}
  tenancy: {text: "Accounts and IAM; fair queues keep one tenant's backlog from delaying the others", source: api}
  geo_replication: {text: "None: a queue lives in one region", source: faq}
  upkeep: {text: "No servers; queues, policies and alarms", source: overview}
  hosted: {text: "AWS only", source: overview}
  protocol: {text: "HTTPS API", source: api}
  durability: {text: "Stored on several servers", source: overview}
  routing: {text: "None", source: api}
  dead_letters: {text: "Built in: moved to another queue after `maxReceiveCount` deliveries, with no reason attached", source: api}
  dedup: {text: "None", source: api}
  expiry: {text: "Retention only, for the whole queue; an expired message is deleted, not dead-lettered", source: api}
  delay: {text: "By queue or by message, up to {{max_delay}}", source: api}
  priority: {text: "None: use a queue for each level", source: api}
  monitoring: {text: "`ApproximateAgeOfOldestMessage`, `ApproximateNumberOfMessagesVisible`, and the same on the dead-letter queue", source: metrics}

traits:
  durable: {answer: "yes", text: "For {{retention}} by default", source: api}
  replay: {answer: "no", text: "Deleted messages are gone", source: api}
  key_order: {answer: "no", text: "Only FIFO queues keep order", source: standard}
  message_retry: {answer: "yes", text: "Each message has its own visibility timeout", source: api}
  dead_letters: {answer: "yes", text: "A redrive policy on the queue", source: api}
  fan_out: {answer: "no", text: "Needs SNS or EventBridge in front", source: api}
  routing: {answer: "no", text: "A consumer gets whatever is next", source: api}
  delay: {answer: "partly", text: "Up to {{max_delay}}", source: api}
  priority: {answer: "no", text: "Use a queue for each level", source: api}
  managed: {answer: "yes", text: "An AWS service", source: overview}
  self_hosted: {answer: "no", text: "AWS only", source: overview}

settings:
  max_size: {label: "Largest message", name: "MaximumMessageSize", type: size, value: "1MiB", scope: topic, max: 1MiB, source: api, note: "Attributes count towards it. The most that you can set is also the limit on a whole batch."}
  retention: {label: "Retention", name: "MessageRetentionPeriod", type: duration, value: "4d", unit: s, min: 60s, max: 14d, source: api, note: "Counted from the send. Lowering it deletes older messages that are already queued."}
  prefetch: {label: "Messages per receive", name: "MaxNumberOfMessages", type: count, value: "1", max: "10", source: api, note: "Their visibility timeouts all start at the receive."}
  max_in_flight: {label: "Messages in flight", type: count, value: "120000", max: "120000", source: api, note: "Approximate. At the limit a standard queue can answer `OverLimit`; a FIFO queue reports no error. AWS support can raise it."}
  ack_timeout: {label: "Visibility timeout", name: "VisibilityTimeout", type: duration, value: "30s", unit: s, max: 12h, source: api, note: "How long a received message stays hidden from other consumers."}
  extend: {label: "Renewal while working", name: "ChangeMessageVisibility", type: bool, value: "false", by: client, source: api, note: "The SDKs do not renew for you. A new timeout counts from the call and covers this receive only."}
  max_extension: {label: "Longest a message can stay hidden", type: duration, value: "12h", source: api, note: "A renewal that would pass it is an error."}
  late_ack: {label: "Delete after the timeout", type: choice, value: "honoured", choices: {honoured: honoured, refused: refused}, source: api, note: "A delete with an old receipt handle succeeds, but might not delete the message. The simulator lets you choose."}
  retry_delay: {label: "Retry delay", name: "ChangeMessageVisibility", type: duration, by: client, unit: s, max: 12h, source: api, note: "Unset, a failed message waits out the rest of its visibility timeout."}
  max_deliveries: {label: "Delivery limit", name: "maxReceiveCount", type: count, value: "10", min: "1", max: "1000", source: api, note: "Counts receives, the first included. It applies only with a redrive policy; without one there is no limit."}
  dead_letter: {label: "Dead-letter queue", name: "deadLetterTargetArn", type: text, source: api, note: "Part of `RedrivePolicy`. It must be of the same type, standard or FIFO, as its source."}
  queue_delay: {label: "Delay for the whole queue", name: "DelaySeconds", type: duration, value: "0s", unit: s, max: 15m, source: api}
  delay: {label: "Delay for one message", name: "DelaySeconds", type: duration, scope: producer, max: 15m, source: api, note: "Overrides the queue's delay. Standard queues only."}
  retries: {label: "Resends of a failed send", type: count, value: "2", scope: producer, by: client, source: sdk_retry, note: "A resend whose first send had arrived is a second message, except on a FIFO queue."}

facts:
  scale_target: {label: "Backlog for each worker, in KEDA", name: "queueLength", type: count, value: "5", source: keda, scenario: rules/keda-defaults}
  scale_in_flight: {label: "KEDA counts messages in flight", name: "scaleOnInFlight", type: bool, value: "true", source: keda, scenario: rules/keda-defaults}
  max_retention: {label: "Longest retention", type: duration, value: "14d", source: api, scenario: rules/sqs-limits}
  max_delay: {label: "Longest delay", type: duration, value: "15m", source: api, scenario: rules/sqs-limits}
  max_batch: {label: "Messages in one send, receive or delete call", type: count, value: "10", source: api, scenario: rules/sqs-limits, note: "Entries of a batch can fail while the call returns HTTP 200."}
  default_wait: {label: "Wait of a receive, by default", type: duration, value: "0s", source: api, not_modelled: never, name: "ReceiveMessageWaitTimeSeconds", note: "This is short polling: an empty queue answers at once."}
  max_wait: {label: "Longest wait of a receive", type: duration, value: "20s", source: api, not_modelled: never, name: "WaitTimeSeconds"}
  max_attributes: {label: "Attributes per message", type: count, value: "10", source: quotas, not_modelled: too-many-headers}
  body_characters: {label: "What a body may hold", type: text, value: "Unicode text only", source: quotas, not_modelled: never, note: "Encode binary data, for instance as base64."}
  dead_letter_clock: {label: "Retention clock in a dead-letter queue", type: text, value: "runs on from the original send", source: dlq-retention, scenario: rules/sqs-dead-letter-clock}
  redrive_rate: {label: "Fastest redrive, in messages a second", type: count, value: "500", source: api, not_modelled: redrive-over, name: "MaxNumberOfMessagesPerSecond", note: "Works only for dead-letter queues of other SQS queues."}
  redrive_identity: {label: "A redriven message", type: text, value: "gets a new ID and a new enqueue time", source: redrive, scenario: rules/sqs-redrive}
  fair_queues: {label: "A group ID on a standard queue", type: text, value: "names a tenant and orders nothing", source: api, scenario: out-of-order/sqs-standard-broken, name: "MessageGroupId"}
  price_requests: {label: "Requests", type: price, value: "0.40", source: prices, scenario: rules/sqs-bill, unconfirmed: true, unit: "per million requests", note: "US East (N. Virginia), first tier. Every send, receive and delete is a request, empty receives too."}
  free_requests: {label: "Free requests a month", type: count, value: "1000000", source: prices, scenario: rules/sqs-bill, unconfirmed: true}
  billing_step: {label: "Payload billed as one request", type: size, value: "64KiB", source: prices, scenario: rules/sqs-bill, unconfirmed: true, note: "A larger call is billed once for each step."}

traps:
  - {text: "The visibility timeout starts at the receive, for every message in the batch. Handle {{max_batch}} messages one after another and the last has waited for all the others.", source: api, scenario: rules/sqs-batch-timeout}
  - {text: "Without a redrive policy a failing message comes back until retention ends, and is then deleted without trace.", source: api, scenario: rules/sqs-no-redrive-policy}
  - {text: "A dead letter keeps its original enqueue time. Give the dead-letter queue a longer retention than its source.", source: dlq-retention, scenario: rules/sqs-dead-letter-clock}
  - {text: "A batch call can return HTTP 200 with failed entries. Read the `Failed` list.", source: api, not_modelled: never}
  - {text: "On a standard queue `ApproximateAgeOfOldestMessage` leaves out a message that has been received three times or more, so it does not show a poison message.", source: metrics, not_modelled: never}

sources:
  keda: {title: "KEDA: aws_sqs_queue_scaler.go", url: "https://github.com/kedacore/keda/blob/v2.20.2/pkg/scalers/aws_sqs_queue_scaler.go", version: "2.20.2"}
  api: {title: "Amazon SQS API model", url: "https://github.com/boto/botocore/blob/develop/botocore/data/sqs/2012-11-05/service-2.json", version: "botocore 1.45.8, December 2026"}
  quotas: {title: "Amazon SQS message quotas", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/quotas-messages.html", version: "2026"}
  dlq-retention: {title: "Setting up dead-letter queue retention", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/setting-up-dead-letter-queue-retention.html", version: "2026"}
  redrive: {title: "Configuring a dead-letter queue redrive", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/sqs-configure-dead-letter-queue-redrive.html", version: "June 2023"}
  standard: {title: "Amazon SQS standard queues", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/standard-queues.html", version: "June 2023"}
  overview: {title: "What is Amazon SQS?", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/welcome.html", version: "June 2023"}
  metrics: {title: "CloudWatch metrics for Amazon SQS", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/sqs-available-cloudwatch-metrics.html", version: "2026"}
  prices: {title: "Amazon SQS pricing, as reported by CloudBurn", url: "https://cloudburn.io/blog/amazon-sqs-pricing", version: "March 2026"}
  faq: {title: "Amazon SQS FAQs", url: "https://aws.amazon.com/sqs/faqs/", version: "undated"}
  sdk_retry: {title: "AWS SDK for Go: aws/retry/standard.go", url: "https://github.com/aws/aws-sdk-go-v2/blob/v1.51.1/aws/retry/standard.go", version: "1.51.1"}

id: sqs-fifo
name: SQS FIFO
order: 91
version: "2026"
variant_of: sqs
settings_from: sqs
without: [delay, late_ack]

glyph: "M3 7h12M3 17h12M5 12h.01M9 11v2M13 10.5v3M17 8l4 4-4 4"

card:
  summary: "SQS with order inside each message group, and repeated sends dropped."
  picture: "Many short lines at one counter. While someone from a line is being served, the rest of that line waits."
  use: "Jobs on AWS that must run in order for each customer, account or order."
  avoid: "When there are few keys, or one busy one: a message group runs on one worker at a time."

concepts:
  parallelism: {text: "The number of message groups that have messages", source: scaling}
  order_unit: {text: "A message group", source: api}
  retry: {text: "The message reappears when its visibility timeout ends; its message group waits", source: locks}

dimensions:
  core_idea: {text: "A lease that locks the message's group", source: locks}
  order: {text: "Strict within a message group", source: api}
  idle_workers: {text: "Yes, beyond the number of message groups with messages", source: locks}
  push_or_pull: {text: "Pull, up to {{max_batch}} messages a call", source: api}
  partition: {text: "None that you can see. A message group is a key: no fixed count and no owner", source: api}
  scaling: {text: "Use more message groups; batch; turn on high-throughput mode", source: throttling}

features:
  model: {text: "Queue with a lock for each key", source: api}
  order: {text: "By message group", source: api}
  guarantees: {text: "At least once: repeated sends are dropped, but an expired visibility timeout still redelivers", source: api}
  retention: {text: "Until deleted: {{retention}} by default", source: api}
  tenancy: {text: "Accounts and IAM", source: api}
  dead_letters: {text: "Built in, to another FIFO queue; the group moves on and leaves a gap", source: dlq}
  dedup: {text: "By `MessageDeduplicationId` or a hash of the body, for {{dedup_window}}", source: api}
  delay: {text: "For the whole queue only", source: api}

traits:
  key_order: {answer: "yes", text: "By message group", source: api}
  message_retry: {answer: "partly", text: "A retry holds up its own message group", source: locks}
  delay: {answer: "partly", text: "For the whole queue only", source: api}

settings:
  dedup_window: {label: "Deduplication window", type: duration, value: "5m", scope: topic, min: 5m, max: 5m, source: api, note: "Fixed. It outlives the message's deletion, and a repeat is accepted and then dropped."}
  idempotent: {label: "A resend has the same deduplication id", type: bool, value: "true", scope: producer, by: client, source: api, note: "Every message must have one, given or made from its content."}

facts:
  call_rate: {label: "Calls a second for each action, by default", type: count, value: "300", source: throttling, not_modelled: rate-over, note: "Shared by all message groups, unless high-throughput mode is on."}
  batched_rate: {label: "Messages a second with full batches, by default", type: count, value: "3000", source: throttling, not_modelled: rate-over}
  high_throughput: {label: "High-throughput mode", type: text, value: "needs both the dedup scope and the throughput limit set to the message group", source: api, not_modelled: rate-over call_rate, name: "FifoThroughputLimit", note: "The ceiling then depends on the region."}
  look_ahead: {label: "Messages scanned for a free group", type: count, value: "120000", source: backlog, not_modelled: backlog-over}
  content_dedup: {label: "Content-based deduplication hashes", type: text, value: "the body, without the attributes", source: api, not_modelled: same-body, name: "ContentBasedDeduplication"}
  dead_letter_clock: {label: "Retention clock in a dead-letter queue", type: text, value: "starts again", source: dlq-retention, scenario: rules/sqs-dead-letter-clock}
  price_requests: {label: "Requests", type: price, value: "0.50", source: prices, scenario: rules/sqs-fifo-bill, unconfirmed: true, unit: "per million requests", note: "US East (N. Virginia), first tier."}

traps:
  - {text: "One receive can return several messages of a group. Run them concurrently and you have broken the order yourself.", source: locks, not_modelled: concurrent-batch}
  - {text: "Content-based deduplication also drops a deliberate second job with the same body, and the send still succeeds.", source: api, scenario: rules/sqs-fifo-same-id}
  - {text: "Only the first {{look_ahead}} messages are scanned for a free group. One huge, stuck group hides every group behind it.", source: backlog, not_modelled: backlog-over look_ahead}
  - {text: "A dead-letter queue unblocks a group by leaving a gap in it. If later messages depend on the missing one, let it block and raise an alarm.", source: dlq, scenario: rules/sqs-fifo-gap}

sources:
  throttling: {title: "Troubleshoot FIFO throttling issues", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/troubleshooting-fifo-throttling-issues.html", version: "2026"}
  backlog: {title: "Avoid large backlogs with the same message group ID", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/avoid-backlog-with-the-same-message-group-id.html", version: "2026"}
  locks: {title: "Why a FIFO queue does not return all messages", url: "https://www.repost.aws/knowledge-center/sqs-fifo-messages-not-returned", version: "2026"}
  dlq: {title: "Using dead-letter queues in Amazon SQS", url: "https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/sqs-dead-letter-queues.html", version: "2026"}
  scaling: {title: "Scaling behaviour for SQS event source mappings", url: "https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-scaling.html", version: "2026"}

id: rabbitmq-quorum
name: RabbitMQ quorum queues
order: 51
version: "4.2"
variant_of: rabbitmq
settings_from: rabbitmq
without: [priorities, ephemeral, storage]
glyph: "M2 12l3-3 3 3-3 3zM12 3h10v4H12zM12 10h10v4H12zM12 17h10v4H12z"

card:
  summary: "RabbitMQ's replicated queue: a majority has each message on disk before it is confirmed, and deliveries are counted."
  picture: "One pigeonhole kept in three offices. A letter counts as received once two of them have filed it."
  use: "Jobs and commands that must survive the loss of a node, with a limit on tries and dead letters."
  avoid: "Temporary queues, very long backlogs and wide fan-out. Replicas add safety, not throughput."

concepts:
  group: {text: "A quorum queue, bound to the exchange", source: quorum}
  backlog: {text: "In each queue, on the disk of every replica", source: quorum}
  retry: {text: "A nack requeues it at once, at the front, until the delivery limit", source: quorum}

dimensions:
  core_idea: {text: "Routing by exchange, into queues replicated by Raft", source: quorum}
  push_or_pull: {text: "Push, up to the prefetch count, which is {{prefetch}} if you set none", source: client_source}

features:
  model: {text: "Exchanges and replicated queues", source: quorum}
  guarantees: {text: "At least once, with confirms and manual acks, up to the delivery limit", source: quorum}
  durability: {text: "Flushed to disk on a majority of {{members}} replicas before the confirm", source: storage}
  dead_letters: {text: "To an exchange, on rejection, expiry, overflow, or more than {{max_deliveries}} redeliveries", source: quorum}
  priority: {text: "Two levels, served {{priority_ratio}}; strict from 4.3", source: quorum}

traits:
  durable: {answer: "yes", text: "Replicated, and on disk before the confirm", source: quorum}
  dead_letters: {answer: "yes", text: "A delivery limit and a dead-letter exchange", source: quorum}
  priority: {answer: "partly", text: "Two levels, served {{priority_ratio}}", source: quorum}

settings:
  prefetch: {label: "Prefetch", name: "prefetch_count", type: count, zero: default, value: "2000", source: client_source,
    note: "Per consumer. A quorum queue treats \"no limit\" as this many. The documentation calls it a cap, but the code honours a higher count."}
  max_deliveries: {label: "Limit on redeliveries", name: "x-delivery-limit", type: count, value: "20", before: {"4.0": unlimited}, offset: 1, source: quorum,
    note: "The first delivery is not counted, so a message is delivered once more than this. -1 lifts the limit, and a requeue then goes to the back."}
  overflow: {label: "When the queue is full", name: "x-overflow", type: choice, value: "drop-head", choices: {drop-head: drop-head, reject-publish: reject-publish}, source: quorum,
    note: "`reject-publish` may let a few messages past the limit. There is no `reject-publish-dlx`."}
  priority: {label: "Priority of a message", name: "priority", type: count, scope: producer, source: quorum,
    note: "Above {{normal_priority}} is high and the rest normal. Always on. Leave out `x-max-priority`: the server code of 4.2 refuses it on a quorum queue."}
  delayed_retry: {label: "Delayed retry, from 4.3", name: "x-delayed-retry-type", type: choice, value: "disabled", choices: {disabled: disabled, all: all, failed: failed, returned: returned}, source: quorum_next,
    note: "A nack counts as `returned`. A reject or a crash counts as `failed`."}
  delayed_retry_min: {label: "Shortest delayed retry, from 4.3", name: "x-delayed-retry-min", type: duration, unit: ms, source: quorum_next,
    note: "Multiplied by the delivery count, which a nack does not raise."}
  delayed_retry_max: {label: "Longest delayed retry, from 4.3", name: "x-delayed-retry-max", type: duration, unit: ms, source: quorum_next}

facts:
  dead_letter_strategy: {label: "Dead-letter guarantee", name: "x-dead-letter-strategy", type: choice, value: "at-most-once", choices: {at-most-once: at-most-once, at-least-once: at-least-once}, sets: dead_letter_strategy, source: quorum, scenario: rules/rabbitmq-quorum-dead-letter-lost,
    note: "`at-least-once` keeps a dead letter until a queue takes it. It also needs `overflow` set to `reject-publish`."}
  members: {label: "Replicas", name: "x-quorum-initial-group-size", type: count, value: "3", sets: replicas, source: quorum, scenario: rules/rabbitmq-quorum-failover,
    note: "At most one on each node. A majority must be up."}
  normal_priority: {label: "Highest normal priority", type: count, value: "4", source: quorum, scenario: rules/rabbitmq-quorum-priorities}
  priority_ratio: {label: "High to normal deliveries", type: text, value: "2:1", source: quorum, scenario: rules/rabbitmq-quorum-priorities}
  memory_per_message: {label: "Least memory for a waiting message", type: size, value: "32B", source: quorum, not_modelled: large-backlog,
    note: "An index entry; bodies stay on disk."}
  count_header: {label: "Header that counts redeliveries", type: text, value: "x-delivery-count", source: quorum, not_modelled: never}
  counted_next: {label: "What the limit counts from 4.3", type: text, value: "rejects and lost connections", source: quorum_next, scenario: rules/rabbitmq-quorum-nack,
    note: "`basic.nack` and a consumer timeout no longer count, so a nack loop has no end."}
  delayed_retry_next: {label: "Delayed retry from 4.3", type: text, value: "linear, opt-in", source: quorum_next, scenario: rules/rabbitmq-quorum-nack,
    note: "The shortest delay times the delivery count, up to a cap."}
  priorities_next: {label: "Priorities from 4.3", type: text, value: "strict, 0 to 31", source: quorum_next, scenario: rules/rabbitmq-quorum-strict-priorities}
  kill_failover: {label: "Election after the leader's process dies", type: duration, value: "300ms", source: quorum, scenario: rules/rabbitmq-quorum-failover, unconfirmed: true,
    note: "The documentation gives no figure. This one was measured on three nodes of version 4.2.5."}
  silent_failover: {label: "Election after the leader falls silent", type: duration, value: "10s", source: quorum, scenario: rules/rabbitmq-quorum-failover, unconfirmed: true,
    note: "The documentation gives no figure. This is two rounds of the failure detector, which looks every 5 s."}

traps:
  - {text: "After {{max_deliveries}} redeliveries a message is dropped, unless the queue has a dead-letter exchange. Requeues are immediate, so a brief outage is enough.", source: quorum, scenario: rules/rabbitmq-quorum-outage}
  - {text: "A crash returns every prefetched message and raises each one's count. Healthy messages can reach the limit beside the one that caused the crashes.", source: quorum, scenario: rules/rabbitmq-quorum-bystanders}
  - {text: "Dead-lettering is {{dead_letter_strategy}} by default: the message can be lost on its way to the dead-letter queue.", source: quorum, scenario: rules/rabbitmq-quorum-dead-letter-lost}
  - {text: "From 4.3 `basic.nack` does not count towards the limit. A worker that relies on it must use `basic.reject`.", source: quorum_next, scenario: rules/rabbitmq-quorum-nack}

sources:
  quorum_next: {title: "RabbitMQ documentation: Quorum Queues", url: "https://www.rabbitmq.com/docs/quorum-queues", version: "4.3"}
  client_source: {title: "rabbit_fifo_client.erl", url: "https://github.com/rabbitmq/rabbitmq-server/blob/v4.2.5/deps/rabbit/src/rabbit_fifo_client.erl", version: "4.2.5"}

package findings

// Kind is one sort of finding. Its ID is what `expect` and scripts refer to.
type Kind struct {
	ID, Severity string
	// Guide is the section that explains it, relative to the site's root.
	Guide   string
	Summary string
}

const (
	serious = "serious"
	warning = "warning"
	note    = "note"
)

var severities = []string{serious, warning, note}

// Kinds lists every sort of finding.
var Kinds []*Kind

func kind(id, severity, guide, section, summary string) *Kind {
	k := &Kind{ID: id, Severity: severity, Guide: "guides/" + guide + ".html#" + section, Summary: summary}
	Kinds = append(Kinds, k)
	return k
}

// Handled twice.
var (
	timeoutBelowHandler = kind("timeout-below-handler-time", serious, "retries", "timeouts-and-renewal", "The lease ran out while the handler was at work")
	timeoutInBuffer     = kind("timeout-in-buffer", serious, "backpressure-and-lag", "prefetch", "The lease ran out while the message waited in a worker")
	functionTimedOut    = kind("function-timeout", serious, "retries", "timeouts-and-renewal", "Lambda cut an invocation off")
	batchRetried        = kind("batch-retried-whole", serious, "dead-letters", "healthy-messages-in-the-dead-letter-queue", "One failure brought back a whole batch")
	handledTwice        = kind("handled-twice", warning, "delivery-guarantees", "the-gap-between-work-and-ack", "Work was done, and its acknowledgement never counted")
	retryFansOut        = kind("retry-fans-out", serious, "retries", "retry-queues", "A message was published again to a group that had handled it")
	publishedTwice      = kind("published-twice", warning, "migrating", "two-brokers-in-one-pipeline", "A duplicate upstream became a second message")
	replayed            = kind("replayed", note, "durability-and-replay", "rewinding", "A rewind had messages handled again")
)

// Retries and dead letters.
var (
	retryLoop        = kind("retry-loop", serious, "retries", "retry-loops", "A message came back without end")
	retryStorm       = kind("retry-storm", serious, "retries", "retry-storms", "Retries overloaded the dependency")
	healthyGivenUp   = kind("healthy-dead-lettered", serious, "dead-letters", "healthy-messages-in-the-dead-letter-queue", "Messages used up their tries through no fault of their own")
	throttled        = kind("throttled", warning, "dead-letters", "healthy-messages-in-the-dead-letter-queue", "Lambda received messages that it had no room to run")
	deadLettered     = kind("dead-lettered", note, "dead-letters", "what-the-limit-counts", "Failing messages were set aside")
	wrongHop         = kind("dead-letter-on-wrong-hop", serious, "dead-letters", "which-hop-is-guarded", "The dead-letter queue guards the hand-off, not the handler")
	exhaustedStored  = kind("exhausted-still-stored", serious, "dead-letters", "without-a-dead-letter-queue", "Messages out of tries stay stored and are offered no more")
	neverRedelivered = kind("never-redelivered", serious, "retries", "timeouts-and-renewal", "Unacknowledged messages have no timeout to bring them back")
)

// Lost.
var (
	discarded          = kind("discarded", serious, "dead-letters", "without-a-dead-letter-queue", "Failing messages were given up on, with nowhere to go")
	deadLetterUnrouted = kind("dead-letter-unrouted", serious, "dead-letters", "without-a-dead-letter-queue", "Dead letters went to a topic that nothing is bound to")
	retentionOvertook  = kind("retention-overtook-reader", serious, "durability-and-replay", "retention", "Retention removed messages that were not yet acknowledged")
	offsetReset        = kind("offset-reset-skipped", serious, "durability-and-replay", "where-a-new-group-starts", "A reader that fell off the log jumped to its end")
	overflowed         = kind("overflow", serious, "backpressure-and-lag", "bounds-and-overflow", "A length limit dropped messages")
	expired            = kind("expired", warning, "expiry-delay-priority", "expiry", "Messages outlived their TTL")
	autoAckLoss        = kind("auto-ack-loss", serious, "delivery-guarantees", "auto-ack", "Messages were acknowledged before their work was done")
	failureSkipped     = kind("failure-skipped", serious, "delivery-guarantees", "ack-nack-commit-and-visibility", "A commit passed over messages that had not succeeded")
	failureNotReported = kind("failure-not-reported", serious, "delivery-guarantees", "auto-ack", "A function's failures counted as successes")
	notStored          = kind("not-stored", serious, "queues-pubsub-logs", "a-copy-or-a-cursor", "The broker stores nothing, so a miss or a failure is final")
	slowConsumer       = kind("slow-consumer", serious, "backpressure-and-lag", "bounds-and-overflow", "A subscriber's buffer filled")
	lostInRestart      = kind("lost-in-restart", serious, "durability-and-replay", "restarts", "A restart took what was only in memory")
	groupRemoved       = kind("group-removed", warning, "durability-and-replay", "orphaned-groups", "A group went, with its backlog")
	missedBeforeJoin   = kind("missed-before-join", warning, "durability-and-replay", "where-a-new-group-starts", "Messages were published while the group did not exist")
)

// Backlog, workers and order.
var (
	orphanedGroup      = kind("orphaned-group", serious, "durability-and-replay", "orphaned-groups", "A group with no worker piled up messages")
	backlogNeverDrains = kind("backlog-never-drains", serious, "backpressure-and-lag", "a-backlog-that-never-drains", "Messages arrive faster than they can be handled")
	backlogLeft        = kind("backlog-left", note, "backpressure-and-lag", "a-backlog-that-never-drains", "The run ended with work in hand")
	idleWorkers        = kind("idle-workers", warning, "scaling-and-rebalancing", "idle-workers", "Workers never got a message")
	hotPartition       = kind("hot-partition", warning, "ordering-and-keys", "hot-partitions", "One partition or key owner took far more than its share")
	rebalancePause     = kind("rebalance-pause", warning, "scaling-and-rebalancing", "rebalancing", "Partitions stood still while the group's members changed")
	headOfLine         = kind("head-of-line-blocking", serious, "ordering-and-keys", "head-of-line-blocking", "A failing message held up those behind it")
	outOfOrder         = kind("out-of-order", warning, "ordering-and-keys", "what-breaks-order", "Messages of one key succeeded out of order")
)

// Publishes, the run itself and its settings.
var (
	unrouted           = kind("unrouted", warning, "routing", "unrouted-messages", "Messages reached no group")
	publishRefused     = kind("publish-refused", warning, "backpressure-and-lag", "bounds-and-overflow", "The broker turned publishes away")
	tooLarge           = kind("message-too-large", serious, "message-design", "size", "Messages were above the size limit")
	deduplicated       = kind("deduplicated", note, "idempotency", "dedup-windows", "Repeated publishes were dropped")
	dedupMissed        = kind("dedup-window-missed", warning, "idempotency", "dedup-windows", "A repeated publish came after the window")
	eventLimit         = kind("event-limit", serious, "retries", "retry-loops", "The run stopped at a limit of the simulator")
	groupRefused       = kind("group-refused", serious, "migrating", "settings-that-do-not-carry-over", "The broker would not create a group")
	unsupportedSetting = kind("unsupported-setting", warning, "migrating", "settings-that-do-not-carry-over", "A setting changes nothing on this broker")
	settingOutOfRange  = kind("setting-out-of-range", warning, "migrating", "settings-that-do-not-carry-over", "The broker would refuse a value")
	doneByApplication  = kind("done-by-application", note, "migrating", "settings-that-do-not-carry-over", "A setting is simulated as code of your own")
)

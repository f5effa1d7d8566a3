package settings

// Key names a setting in the vocabulary that all brokers share. Only this
// package makes keys, so a misspelt one does not compile.
type Key struct {
	name string
	// kind is the type that the broker data must give the setting.
	kind string
	// path is where a scenario writes it. It is empty if only `native:` can set it.
	path string
}

var keys = map[string]Key{}

func newKey(name, kind, path string) Key {
	keys[name] = Key{name, kind, path}
	return keys[name]
}

// String is the key as the broker data spells it.
func (k Key) String() string { return k.name }

// Lookup returns the key that the broker data spells this way. A team's own data
// may list settings that no model knows, and for those known is false.
func Lookup(name string) (key Key, known bool) {
	if key, known = keys[name]; !known {
		key.name = name
	}
	return key, known
}

// Settings of a topic.
var (
	Partitions  = newKey("partitions", "count", "partitions")
	Retention   = newKey("retention", "duration", "retention")
	MaxLength   = newKey("max_length", "count", "max_length")
	Overflow    = newKey("overflow", "choice", "overflow")
	DedupWindow = newKey("dedup_window", "duration", "dedup_window")
	Routing     = newKey("routing", "choice", "routing")
	MaxSize     = newKey("max_size", "size", "")
	BatchBytes  = newKey("batch_bytes", "size", "")
	Alternate   = newKey("alternate", "text", "")
	Storage     = newKey("storage", "choice", "")
	Version     = newKey("version", "text", "")
	Policy      = newKey("policy", "choice", "")
)

// Settings that say what a group reads and how its workers share it.
var (
	Filter              = newKey("filter", "text", "")
	FilterScope         = newKey("filter_scope", "choice", "")
	StartFrom           = newKey("start_from", "choice", "start_from")
	Ephemeral           = newKey("ephemeral", "bool", "ephemeral")
	IdleExpiry          = newKey("idle_expiry", "duration", "")
	Workers             = newKey("workers", "count", "workers")
	Concurrency         = newKey("concurrency", "count", "concurrency")
	Prefetch            = newKey("prefetch", "count", "prefetch")
	MaxInFlight         = newKey("max_in_flight", "count", "max_in_flight")
	Ordered             = newKey("ordered", "bool", "ordered")
	Subscription        = newKey("subscription", "choice", "subscription")
	Assignor            = newKey("assignor", "choice", "")
	Protocol            = newKey("protocol", "choice", "")
	GroupSessionTimeout = newKey("group_session_timeout", "duration", "")
	StaticMembership    = newKey("static_membership", "bool", "static_membership")
	InstanceID          = newKey("instance_id", "text", "")
	MetadataRefresh     = newKey("metadata_refresh", "duration", "")
	OffsetsRetention    = newKey("offsets_retention", "duration", "")
	SessionTimeout      = newKey("session_timeout", "duration", "")
)

// Settings of a group's queue.
var (
	TTL         = newKey("ttl", "duration", "ttl")
	Priorities  = newKey("priorities", "count", "priorities")
	QueueDelay  = newKey("queue_delay", "duration", "")
	MemoryQueue = newKey("memory_queue", "count", "")
	BufferBytes = newKey("buffer_bytes", "size", "")
	RetainAcked = newKey("retain_acked", "bool", "")
)

// Settings of acknowledgements and their timeouts.
var (
	Ack            = newKey("ack", "choice", "ack")
	AckTimeout     = newKey("ack_timeout", "duration", "ack_timeout")
	Backoff        = newKey("backoff", "durations", "")
	Extend         = newKey("extend", "bool", "extend")
	MinExtension   = newKey("min_extension", "duration", "")
	MaxExtension   = newKey("max_extension", "duration", "")
	LateAck        = newKey("late_ack", "choice", "late_ack")
	CommitInterval = newKey("commit_interval", "duration", "")
)

// Settings that say what follows a failure.
var (
	OnFailure          = newKey("on_failure", "choice", "on_failure")
	RetryDelay         = newKey("retry_delay", "duration", "retry.delay")
	RetryMaxDelay      = newKey("retry_max_delay", "duration", "retry.max_delay")
	RetryMultiplier    = newKey("retry_multiplier", "text", "retry.multiplier")
	RetryJitter        = newKey("retry_jitter", "choice", "retry.jitter")
	MaxDeliveries      = newKey("max_deliveries", "count", "max_deliveries")
	DeadLetter         = newKey("dead_letter", "text", "dead_letter")
	DeadLetterSubject  = newKey("dead_letter_subject", "text", "")
	DeadLetterStrategy = newKey("dead_letter_strategy", "choice", "")
	DelayedRetry       = newKey("delayed_retry", "choice", "")
	DelayedRetryMin    = newKey("delayed_retry_min", "duration", "")
	DelayedRetryMax    = newKey("delayed_retry_max", "duration", "")
	HandoffRetries     = newKey("handoff_retries", "count", "")
	HandoffDeadLetter  = newKey("handoff_dead_letter", "text", "")
)

// Settings of a serverless function.
var (
	Runner              = newKey("runner", "choice", "runner")
	Invoke              = newKey("invoke", "choice", "invoke")
	Batch               = newKey("batch", "count", "batch")
	PartialFailures     = newKey("partial_failures", "bool", "partial_failures")
	ReservedConcurrency = newKey("reserved_concurrency", "count", "reserved_concurrency")
	AccountConcurrency  = newKey("account_concurrency", "count", "")
	FunctionTimeout     = newKey("function_timeout", "duration", "function_timeout")
	FirstPollers        = newKey("first_pollers", "count", "")
	PollersPerMinute    = newKey("pollers_per_minute", "count", "")
	AsyncRetries        = newKey("async_retries", "count", "")
	AsyncDelays         = newKey("async_delays", "durations", "")
	AsyncMaxAge         = newKey("async_max_age", "duration", "")
	AsyncDeadLetter     = newKey("async_dead_letter", "text", "")
)

// Settings of a producer.
var (
	Priority   = newKey("priority", "count", "priority")
	MessageTTL = newKey("message_ttl", "duration", "ttl")
	Delay      = newKey("delay", "duration", "delay")
)

// Settings that only a client has.
var (
	Client             = newKey("client", "choice", "client")
	Commit             = newKey("commit", "choice", "commit")
	OffsetStore        = newKey("offset_store", "bool", "")
	PrefetchMultiplier = newKey("prefetch_multiplier", "count", "")
	ClientRetry        = newKey("client_retry", "bool", "")
	ClientRetries      = newKey("client_retries", "count", "")
	RetryOn            = newKey("retry_on", "text", "")
	RetryBackoff       = newKey("retry_backoff", "text", "")
	RetryCurve         = newKey("retry_curve", "choice", "")
	RequeueOnCrash     = newKey("requeue_on_crash", "bool", "")
	RemoveFailed       = newKey("remove_failed", "bool", "")
	StallCheck         = newKey("stall_check", "duration", "")
	MaxStalls          = newKey("max_stalls", "count", "")
)

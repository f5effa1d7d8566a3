package settings

import "slices"

// Key names a setting in the vocabulary that all brokers share.
type Key string

// String is the key as the broker data spells it.
func (k Key) String() string { return string(k) }

// Lookup returns the key that the broker data spells this way.
func Lookup(name string) (Key, bool) { return Key(name), slices.Contains(keys, Key(name)) }

// Settings of a topic.
const (
	Partitions  Key = "partitions"
	Retention   Key = "retention"
	MaxLength   Key = "max_length"
	Overflow    Key = "overflow"
	DedupWindow Key = "dedup_window"
	Routing     Key = "routing"
	MaxSize     Key = "max_size"
	BatchBytes  Key = "batch_bytes"
	Alternate   Key = "alternate"
	Storage     Key = "storage"
	Policy      Key = "policy"
)

// Settings that say what a group reads and how its workers share it.
const (
	Filter         Key = "filter"
	FilterScope    Key = "filter_scope"
	StartFrom      Key = "start_from"
	Ephemeral      Key = "ephemeral"
	IdleExpiry     Key = "idle_expiry"
	Workers        Key = "workers"
	Concurrency    Key = "concurrency"
	Prefetch       Key = "prefetch"
	MaxInFlight    Key = "max_in_flight"
	Ordered        Key = "ordered"
	Subscription   Key = "subscription"
	Assignor       Key = "assignor"
	Protocol       Key = "protocol"
	SessionTimeout Key = "session_timeout"
)

// Settings of a group's queue.
const (
	TTL         Key = "ttl"
	Priorities  Key = "priorities"
	QueueDelay  Key = "queue_delay"
	MemoryQueue Key = "memory_queue"
	BufferBytes Key = "buffer_bytes"
	RetainAcked Key = "retain_acked"
)

// Settings of acknowledgements and their timeouts.
const (
	Ack            Key = "ack"
	AckTimeout     Key = "ack_timeout"
	Backoff        Key = "backoff"
	Extend         Key = "extend"
	MaxExtension   Key = "max_extension"
	LateAck        Key = "late_ack"
	CommitInterval Key = "commit_interval"
)

// Settings that say what follows a failure.
const (
	OnFailure         Key = "on_failure"
	RetryDelay        Key = "retry_delay"
	RetryMaxDelay     Key = "retry_max_delay"
	RetryMultiplier   Key = "retry_multiplier"
	RetryJitter       Key = "retry_jitter"
	MaxDeliveries     Key = "max_deliveries"
	DeadLetter        Key = "dead_letter"
	DeadLetterSubject Key = "dead_letter_subject"
	HandoffRetries    Key = "handoff_retries"
	HandoffDeadLetter Key = "handoff_dead_letter"
)

// Settings of a serverless function.
const (
	Runner              Key = "runner"
	Invoke              Key = "invoke"
	Batch               Key = "batch"
	PartialFailures     Key = "partial_failures"
	ReservedConcurrency Key = "reserved_concurrency"
	AccountConcurrency  Key = "account_concurrency"
	FunctionTimeout     Key = "function_timeout"
	FirstPollers        Key = "first_pollers"
	PollersPerMinute    Key = "pollers_per_minute"
	AsyncRetries        Key = "async_retries"
	AsyncDelays         Key = "async_delays"
	AsyncMaxAge         Key = "async_max_age"
	AsyncDeadLetter     Key = "async_dead_letter"
)

// Settings of a producer.
const (
	Priority   Key = "priority"
	MessageTTL Key = "message_ttl"
	Delay      Key = "delay"
)

var keys = []Key{
	Partitions, Retention, MaxLength, Overflow, DedupWindow, Routing, MaxSize, BatchBytes, Alternate, Storage, Policy,
	Filter, FilterScope, StartFrom, Ephemeral, IdleExpiry, Workers, Concurrency, Prefetch, MaxInFlight, Ordered, Subscription, Assignor, Protocol, SessionTimeout,
	TTL, Priorities, QueueDelay, MemoryQueue, BufferBytes, RetainAcked,
	Ack, AckTimeout, Backoff, Extend, MaxExtension, LateAck, CommitInterval,
	OnFailure, RetryDelay, RetryMaxDelay, RetryMultiplier, RetryJitter, MaxDeliveries, DeadLetter, DeadLetterSubject, HandoffRetries, HandoffDeadLetter,
	Runner, Invoke, Batch, PartialFailures, ReservedConcurrency, AccountConcurrency, FunctionTimeout, FirstPollers, PollersPerMinute, AsyncRetries, AsyncDelays, AsyncMaxAge, AsyncDeadLetter,
	Priority, MessageTTL, Delay,
}

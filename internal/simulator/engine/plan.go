// Package engine plays a Plan in simulated time. It names no broker: a plan
// picks among mechanisms. A message passes through these parts, each of which is
// a type that states its invariant:
//
//	arrivals -> producer -> sender -> link -> topic -> partition
//	partition -> subscription -> queue -> leaseTable -> worker
//	                           controller -> pool -> worker
//
// A plan without a Cluster has no link and no partitions: its sender calls the topic.
// The queue is one of competing, owned, membership and transient. The build tag
// "invariants" checks the invariants after every event.
//
// There is one thread, and no wall clock or map order. At one instant handlers
// finish, then publishes land, then timers fire, then messages are handed out.
package engine

import (
	"math"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/backoff"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// Time is an instant, counted from the start of the run, or a span.
type Time = time.Duration

const (
	// Never is a timeout or a retention that does not end.
	Never = Time(math.MaxInt64)
	// NoDelay is a message's own delay of zero, which wins over its queue's delay.
	NoDelay = Time(-1)
	// Unlimited is a count without a bound.
	Unlimited = int(scenario.Unlimited)
)

// Plan is a scenario with every broker's rules spelt out.
type Plan struct {
	Seed      uint64
	Until     Time // Never: until nothing more can happen
	Topics    []*TopicPlan
	Producers []ProducerPlan
	Groups    []*GroupPlan
	Events    []scenario.Event
	Cluster   *Cluster
	// PackAll packs even the shortest backlog, so that a test can show that packing changes nothing.
	PackAll bool
}

// ProducerPlan is a producer, with what its broker does not have taken out.
type ProducerPlan struct {
	*scenario.Producer
	Topic    int
	Sending  Sending
	Priority int
	// Partition, if set, replaces the topic's own hash of a key.
	Partition func(key string, partitions int) int
	// BatchedSize, if not 0, is how much of a batch a message without a size fills.
	BatchedSize int64
	TTL         Time
	// Delay is 0 to leave it to the queue, and NoDelay to override that.
	Delay Time
}

// Binding feeds a group or a topic with the messages of a topic that pass Filter.
type Binding struct {
	Topic  int
	Filter filter.Filter // nil passes all
}

// TopicPlan holds the rules of one topic.
type TopicPlan struct {
	Name      string
	Bindings  []Binding
	Alternate int // takes what no binding matches; -1 for none

	Partitions int
	// MostPartitions is the number that events raise Partitions to, or 0.
	MostPartitions int
	Partition      func(key string, partitions int) int
	// StickyBytes of keyless messages go to one partition before the next.
	StickyBytes int64
	MaxSize     int64 // 0 for no limit
	DedupWindow Time

	// Log is nil where a message exists only as its groups' copies.
	Log *Log
	// HoldsForFirst keeps messages while there is no group, for the first to come.
	HoldsForFirst bool
	// Hosted is a service that its users cannot restart.
	Hosted bool

	// Replication is nil where the topic has no log of its own on the nodes.
	Replication *Replication
	Compaction  *Compaction
	// Handlers is how handlers publish to it.
	Handlers Sending
}

// Keeping says how long a log keeps a message for a reader that comes back.
type Keeping uint8

// The ways a log keeps messages, always within Retention and MaxLength.
const (
	KeepAll         Keeping = iota
	KeepUntilAcked          // until a group acknowledges it
	KeepWhileWanted         // while some group has yet to acknowledge it, or for Afterwards
	KeepAfterwards          // for Afterwards only
)

// Log is a topic's shared store.
type Log struct {
	Keep       Keeping
	Retention  Time
	Afterwards Time
	MaxLength  int
	// RefuseNew turns publishes away at MaxLength, in place of dropping the oldest.
	RefuseNew bool
	Volatile  bool // lost in a restart
	// Forgotten loses the topic itself with it, so that later publishes are refused.
	Forgotten bool
}

// GroupPlan holds the rules of one group.
type GroupPlan struct {
	Name     string
	Bindings []Binding
	JoinAt   Time
	// FromEarliest reads what the log already holds when the group is created.
	FromEarliest bool
	// ReadCommitted reads no record of, or behind, a transaction until that commits.
	ReadCommitted bool
	// Replication is set for a queue that is a log of its own on the nodes.
	Replication *Replication
	// Ephemeral deletes the group once it has had no worker for Linger.
	Ephemeral bool
	Linger    Time

	Workers     int
	Concurrency int
	Lifecycle   Lifecycle
	Autoscale   *Autoscale // nil for a fixed number of workers
	// MetadataRefresh is how often the group looks for new partitions. With 0 it is told at once.
	MetadataRefresh Time

	Handler   scenario.Handler
	PublishTo int // -1 for none
	// Function, if set, runs the handler as invocations of a serverless function.
	Function *Function

	Store   Store
	Sharing Sharing
	Intake  Intake
	// Prefetch bounds what one worker holds, in the way that Intake says.
	Prefetch int
	Lease    Lease
	Failure  Failure
}

// Overflow is what a full queue does with one more message.
type Overflow uint8

// The answers of a full queue.
const (
	DropOldest       Overflow = iota
	DropNew                   // silently
	RefuseNew                 // the publisher is told; other groups still get it
	RefuseDeadLetter          // the same, and the copy is dead-lettered
	RefuseForAll              // no group gets it
)

// Store holds the rules for a group's waiting copies.
type Store struct {
	Retention Time
	TTL       Time
	// ExpireAtHead removes an expired copy only once it is next in line.
	ExpireAtHead bool
	// DeadLetterDrops sends what expires or overflows to the dead letters.
	DeadLetterDrops bool
	Delay           Time
	// IgnoresDelay hands out a delayed message at once.
	IgnoresDelay bool
	// LostInRestart deletes the group itself in a restart. A worker that starts creates it again.
	LostInRestart bool

	MaxLength int
	// LengthCountsUnacked counts handed-out copies against MaxLength too.
	LengthCountsUnacked bool
	Overflow            Overflow
	// InMemory is how many waiting copies a restart loses; the rest are on disk.
	InMemory int
	// KeepsTransient holds the messages that are marked transient in memory only.
	KeepsTransient bool
}

// Intake is how a worker comes by messages.
type Intake uint8

// The ways to take in messages.
const (
	Window Intake = iota // pushed while the broker counts fewer than Prefetch unacknowledged
	Buffer               // pushed while the client holds fewer than Prefetch
	Pull                 // fetched, up to Prefetch, when the buffer is empty and a handler is free
)

// LateAck is what becomes of an acknowledgement after its lease ran out.
type LateAck uint8

// The fates of a late acknowledgement.
const (
	LateRefused LateAck = iota
	LateHonoured
	LateIfHeldAgain // honoured if the same worker holds the copy again
	LateIfHeld      // honoured if any worker holds the copy
)

// Lease holds the rules for a copy that a worker has and has not acknowledged.
type Lease struct {
	// AutoAck is no lease at all: the broker forgets a copy as it hands it out.
	AutoAck bool
	// AckOnStart acknowledges a copy just before its handler starts.
	AckOnStart bool
	// WaitsInWorker hands out a delayed copy at once. The worker holds it, under its lease, until it is due.
	WaitsInWorker bool
	// Timeouts gives the length for each try, the last repeating. Empty is no end.
	Timeouts []Time
	// FromStart counts from the start of the handler, not from the hand-out.
	FromStart bool
	// ClosesChannel takes back all that a worker holds when one lease runs out.
	ClosesChannel bool
	// EndsWithConnection takes back a worker's copies as soon as it disconnects.
	EndsWithConnection bool

	RenewRunning  bool
	RenewBuffered bool
	MaxRenewal    Time
	Late          LateAck
}

// Response is what a worker does when its handler fails.
type Response uint8

// The responses to a failure.
const (
	Nack     Response = iota // hand it back, to come again after Backoff
	Silence                  // say nothing, and leave it to the lease
	GiveUp                   // dead-letter or discard it now
	PassOver                 // go on, so that the next commit covers it
)

// Checkpoint is the moment at which the limit on tries is checked.
type Checkpoint uint8

// The moments at which a limit is checked.
const (
	AtReturn  Checkpoint = iota // whenever the copy comes back
	AtFailure                   // when a handler fails; a crash does not trip it
	AtHandOut                   // when a worker next asks for it
	AtStart                     // by the client, after one more hand-out
)

// Counting says which of a copy's tries its limit applies to.
type Counting uint8

// The tries that a limit can count.
const (
	AllTries     Counting = iota
	CrashesOnly           // those that ended with their connection
	FailuresOnly          // those whose handler failed
)

// Failure holds the rules for a copy whose try did not succeed.
type Failure struct {
	Response Response
	Backoff  backoff.Policy
	// DelaysTimeouts waits out Backoff after a lease ran out too.
	DelaysTimeouts bool
	// Tiers are the waits of the retry topics that take the place of Backoff.
	Tiers          []Time
	RepeatLastTier bool
	// AddsTimeoutStep lengthens a wait by as much as this try's timeout exceeds the first.
	AddsTimeoutStep bool
	// RedeliversAll brings back all that a worker holds whenever one of its copies comes back.
	RedeliversAll bool
	MaxTries      int
	Counts        Counting
	// MaxInterruptions, if not 0, gives up on a copy when that many of the tries that FailuresOnly leaves out have ended.
	MaxInterruptions int
	// TimeoutWait is how long a lease that has run out goes unnoticed.
	TimeoutWait Time
	// RetriesInWorker runs a failed handler again where it is, and holds its place meanwhile.
	RetriesInWorker bool
	// DiscardsFailures acknowledges a copy that has failed for the last time, whatever dead letters there are.
	DiscardsFailures bool
	// CrashKillsHandler lets the worker outlive a message that kills its handler.
	// The copy then comes back if CrashRequeues is set, and is discarded if not.
	CrashKillsHandler, CrashRequeues bool
	Check                            Checkpoint
	// ParkAtLimit keeps an exhausted copy stored when there are no dead letters.
	ParkAtLimit bool
	// RestartResetsTries is a count that the broker keeps only in memory.
	RestartResetsTries bool

	DeadLetter bool
	// DeadLetterTo is a topic, or -1 for a place that nothing reads.
	DeadLetterTo      int
	DeadLetterSubject *string
	// DeadLetterNeedsRoute loses a dead letter that reaches no group.
	DeadLetterNeedsRoute bool
	// DeadLetterWaits keeps such a dead letter stored, where it would be lost.
	DeadLetterWaits bool
	// DeadLetterKeepsClock counts a dead letter's retention from when it was first stored.
	DeadLetterKeepsClock bool
	// DeadLetterRetention, if not 0, is how long the place that nothing reads keeps one.
	DeadLetterRetention Time
}

// Function holds the rules of a serverless function.
type Function struct {
	// Partial lets a batch report its failures one by one.
	Partial bool
	// Swallows is a handler that catches its errors and returns success.
	Swallows bool
	// RejectsAll gives up on every message as it arrives.
	RejectsAll bool
	// Reserved throttles invocations beyond it, after their messages were received.
	Reserved int
	Timeout  Time
	// Workers grow from First to the group's Workers, one each Every, under backlog.
	First int
	Every Time
}

// Sharing is how a group's workers share its copies: Competing, Owned or Transient.
type Sharing interface {
	newQueue(g *group) queue
}

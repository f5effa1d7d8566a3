package engine

import "github.com/brokerlab-dev/brokerlab/internal/model/result"

// Kind numbers a result.Kind, so that counting an event is one step into an array.
type Kind uint8

// The kinds of event.
const (
	Publish Kind = iota
	Refuse
	Deduplicate
	Unrouted
	Copy
	Deliver
	Start
	Succeed
	Fail
	Abort
	Timeout
	Drop
	Requeue
	Ack
	DeadLetter
	Lose
	Park
	Reopen
	Crash
	Recover
	Stall
	Resume
	Join
	Leave
	Evict
	Assign
	Create
	Delete
	OutageStart
	OutageEnd
	Launch
	Kill
	ScaleUp
	ScaleDown
	DeployStart
	DeployEnd
	DegradeStart
	DegradeEnd
	AddPartitions
	Rebalance
	Restart
	kinds
)

var traceKinds = [kinds]result.Kind{
	Publish: result.Publish, Refuse: result.Refuse, Deduplicate: result.Deduplicate, Unrouted: result.Unrouted,
	Copy: result.Copy, Deliver: result.Deliver, Start: result.Start, Succeed: result.Succeed, Fail: result.Fail,
	Abort: result.Abort, Timeout: result.Timeout, Drop: result.Drop, Requeue: result.Requeue, Ack: result.Ack,
	DeadLetter: result.DeadLetter, Lose: result.Lose, Park: result.Park, Reopen: result.Reopen,
	Crash: result.Crash, Recover: result.Recover, Stall: result.Stall, Resume: result.Resume, Join: result.Join,
	Leave: result.Leave, Evict: result.Evict, Assign: result.Assign, Create: result.Create, Delete: result.Delete,
	Launch: result.Launch, Kill: result.Kill, ScaleUp: result.ScaleUp, ScaleDown: result.ScaleDown, DeployStart: result.DeployStart,
	DeployEnd: result.DeployEnd, DegradeStart: result.DegradeStart, DegradeEnd: result.DegradeEnd, AddPartitions: result.AddPartitions,
	OutageStart: result.OutageStart, OutageEnd: result.OutageEnd, Rebalance: result.Rebalance, Restart: result.Restart,
}

// Cause is why it happened. A Succeed with a cause is a duplicate.
type Cause uint8

// The causes.
const (
	NoCause Cause = iota
	// Why a try failed.
	Failed
	Poison
	Outage
	Overload
	// Why a copy came back otherwise.
	SlowHandler // the handler alone takes longer than the lease
	LongBuffer  // the lease went on waiting behind other messages
	Crashed
	Stalled
	Batch // another message of its batch failed
	Throttled
	FunctionTimeout
	Rebalanced
	Restarted
	Rewound
	Redriven
	RedeliveredAll // the client asked for all that it held, to get one message again
	OffsetsExpired
	NotYetDue // the lease went on waiting in a worker for the message's delay
	// Why a copy ended without an acknowledgement.
	Limit
	Rejected
	TaskFailed  // its handler failed for the last time, and the client acknowledged it all the same
	Interrupted // its worker died or stalled too often
	Retention
	Trimmed
	Expired
	Overflowed
	AutoAcked
	Skipped
	OffsetReset
	Swallowed
	NoSubscriber
	SlowConsumer
	Ephemeral
	Deleted
	DeadLetterUnrouted
	DeadLetterCycle
	DeadLetterRefused
	Compacted
	// Why a fault removed a record, beside Restarted.
	Failover // a new leader lacked it
	UncleanElection
	PowerCut
	StaleLeader // a leader took it that had been replaced
	NotReceived // its producer waited for no confirm
	// Why a send failed, beside Overflowed and Restarted.
	NoLeader
	TooFewReplicas
	ConnectionLost
	TimedOut
	OutOfSequence
	Keyless
	TooLarge
	Causes

	firstCause = Failed
)

var causeNames = [Causes]string{
	"", "failure", "poison", "outage", "overload", "slow-handler", "long-buffer", "crash", "stall", "batch", "throttle",
	"function-timeout", "rebalance", "restart", "rewind", "redrive", "redeliver-all", "offsets-expired", "not-yet-due",
	"max-deliveries", "rejected", "task-failed", "interrupted", "retention", "trimmed",
	"expired", "overflow", "auto-ack", "skipped", "offset-reset", "unreported-failure", "no-subscriber", "slow-consumer",
	"ephemeral", "deleted", "dead-letter-unrouted", "dead-letter-cycle", "dead-letter-refused",
	"compacted", "failover", "unclean-election", "power-cut", "stale-leader", "not-received",
	"no-leader", "too-few-replicas", "connection-lost", "timeout", "out-of-sequence", "no-key", "too-large",
}

func (c Cause) String() string { return causeNames[c] }

// isRefusal says whether the broker turned a send away, so that it is certain not to have stored it.
func (c Cause) isRefusal() bool {
	return c == Overflowed || c == Restarted || c == NoLeader || c == TooFewReplicas || c == Keyless || c == TooLarge || c == Deleted
}

// Counts has the number of events of each kind and cause.
type Counts [kinds][Causes]int

// Of adds up a kind over all causes.
func (c *Counts) Of(k Kind) int {
	total := 0
	for _, n := range c[k] {
		total += n
	}
	return total
}

// note is the one way by which something that happened to a copy is counted and traced.
func (g *group) note(k Kind, cause Cause, c *msgCopy, d *delivery) {
	if g.count(k, cause) {
		g.traceCopy(k, cause, c, d)
	}
}

// count is the half of note that can be inlined. It says whether the other half is wanted.
func (g *group) count(k Kind, cause Cause) (traced bool) {
	g.tally.Events[k][cause]++
	g.run.lastActivity = g.run.now
	return g.run.Observe != nil
}

func (g *group) traceCopy(k Kind, cause Cause, c *msgCopy, d *delivery) {
	r := g.run
	e := result.Event{
		Message: int(c.number), Copy: int(c.id), Key: r.keyName(c.key), Topic: c.feed.topic.Name, Group: g.Name,
		Attempt: int(c.tries), Duplicate: k == Succeed && cause != NoCause,
	}
	if c.feed.topic.Partitions > 0 {
		e.Partition = int(c.partition) + 1
	}
	if d != nil {
		e.Worker, e.Attempt = d.worker.number, int(d.attempt)
	}
	if k == Succeed && cause == NoCause {
		e.LatencyMS = milliseconds(r.now - c.born)
	}
	r.trace(k, cause, &e)
}

func (t *topic) note(k Kind, cause Cause, m *message) {
	r := t.run
	r.totals.Events[k][cause]++
	r.lastActivity = r.now
	if r.Observe != nil {
		e := result.Event{Message: int(m.number), Key: r.keyName(m.key), Topic: t.Name, Producer: m.source.producer}
		if k == Publish && t.Partitions > 0 {
			e.Partition = t.partitioner.peek(m) + 1
		}
		r.trace(k, cause, &e)
	}
}

func (g *group) noteWorker(k Kind, w *worker, partition int) {
	g.tally.Events[k][NoCause]++
	g.run.trace(k, NoCause, &result.Event{Group: g.Name, Worker: w.number, Partition: partition})
}

func (g *group) noteGroup(k Kind, cause Cause) {
	g.tally.Events[k][cause]++
	g.run.trace(k, cause, &result.Event{Group: g.Name})
}

func (r *run) trace(k Kind, cause Cause, details *result.Event) {
	if r.Observe == nil {
		return
	}
	if r.traced = (result.Event{}); details != nil {
		r.traced = *details
	}
	r.traced.AtMS, r.traced.Kind, r.traced.Cause = milliseconds(r.now), traceKinds[k], causeNames[cause]
	r.Observe(&r.traced)
}

// emit traces an event that no tally counts.
func (r *run) emit(k result.Kind, cause Cause, e result.Event) {
	if r.Observe != nil {
		r.traced = e
		r.traced.AtMS, r.traced.Kind, r.traced.Cause = milliseconds(r.now), k, causeNames[cause]
		r.Observe(&r.traced)
	}
}

// milliseconds rounds to the microsecond.
func milliseconds(t Time) float64 { return float64((t+500)/1000) / 1000 }

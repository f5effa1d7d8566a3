package engine

// Cluster is the broker's nodes. A plan has none if no send can be delayed, lost
// or repeated, and a publish is then one call.
type Cluster struct {
	Nodes   int
	Latency Time
	// Traced adds what happens to each replicated log to the trace.
	Traced bool
	// Repeats says that a resend may give a group a second copy of a message.
	Repeats bool
}

// Confirmation is what a producer waits for before it counts a message as taken.
type Confirmation uint8

// The answers that a producer can wait for.
const (
	ConfirmAll    Confirmation = iota // the replicas have it, as the log's Protocol requires
	ConfirmLeader                     // the leader has it
	ConfirmNone
)

// Sending holds the rules of a producer's client.
type Sending struct {
	Confirm Confirmation
	// Retries is how often a send that failed is tried again.
	Retries int
	// ResendsWhenFull also tries again what a full queue refused.
	ResendsWhenFull bool
	// Backoff is the wait before the first resend. It doubles up to MaxBackoff.
	Backoff, MaxBackoff             Time
	RequestTimeout, DeliveryTimeout Time

	// Recognised is how long the broker knows a resend for what it is. 0 is not at all.
	Recognised Time
	// InSequence has the broker refuse a message while an earlier one is missing.
	InSequence bool
	// WaitsForLeader holds messages in the client while there is no node to send them to.
	WaitsForLeader bool
	// NoticesClose sends nothing into a dead connection, even if it waits for no confirm.
	NoticesClose bool
	// Transient marks messages that a queue with Store.KeepsTransient holds in memory only.
	Transient bool
	// TransactionTimeout aborts an open transaction. It is 0 for a producer that has none.
	TransactionTimeout Time
}

// Protocol is how the replicas of a log agree on what it holds, and on who leads.
type Protocol uint8

// The ways to replicate.
const (
	// Majority commits what most replicas have, and elects the longest log among a majority.
	Majority Protocol = iota
	// InSyncSet commits what every in-sync replica has, and a controller elects one of them.
	InSyncSet
	// Asynchronous commits what the leader has, and promotes a replica with whatever that has.
	Asynchronous
	// Ensemble writes to any Copies nodes that are up, and any node can take over.
	Ensemble
)

// Replication holds the rules of a topic's partitions, or of a group's queue.
type Replication struct {
	Protocol Protocol
	Replicas int
	// Copies is the size of an Ensemble.
	Copies int
	// Quorum is how many replicas ConfirmAll waits for, under all protocols but InSyncSet.
	Quorum int
	// MinInSync is the fewest in-sync replicas with which writes are taken.
	MinInSync int
	// Unclean lets a replica lead that is not in sync, if no other can.
	Unclean bool
	// EligibleLeaders also lets a replica lead that left an in-sync set which was then too small to commit.
	EligibleLeaders bool
	// Pushes says that a paused follower later finds what was sent to it meanwhile.
	Pushes bool

	// Failover is how long a silent leader keeps its place, and KillFailover one whose process has died.
	Failover, KillFailover Time
	// MaxLag is how long a silent follower stays in sync.
	MaxLag Time
	// StepDown is how long a leader goes on without a majority.
	StepDown Time

	// HoldsWrites keeps writes that find no leader, or that a new leader lacks,
	// on the node that the client is connected to. The client notices no failover.
	HoldsWrites bool
	// ClientsStay is how long clients go on sending to a replaced leader that gives them no error.
	ClientsStay Time
	// Demotion is how long a replaced leader goes on leading after it is back.
	Demotion Time

	// SyncInterval is the time between flushes to disk. 0 flushes every write.
	SyncInterval Time
	// Volatile loses a replica's records with its process.
	Volatile bool
	// DeletesAcked says that a fault cannot remove a message that has been acknowledged.
	DeletesAcked bool
	// AckDelay is how long an acknowledgement is held in memory only.
	AckDelay Time
}

// Compaction keeps only the latest record of each key.
type Compaction struct {
	// MinLag is the least age at which a record is removed.
	MinLag Time
	// Delay is how long a group that has workers can still read a record that was superseded.
	Delay Time
}

package result

// Kind is what an Event says happened. Its value is the name in the JSON trace.
type Kind string

// What happens to a message at its topic.
const (
	Publish     Kind = "publish"
	Refuse      Kind = "refuse"
	Deduplicate Kind = "deduplicate"
	Unrouted    Kind = "unrouted"
)

// What happens to a group's copy. It is outstanding from Copy or Reopen until
// Ack, DeadLetter or Lose. Every Start is closed by Succeed, Fail or Abort,
// unless the run ends first.
const (
	Copy       Kind = "copy"
	Deliver    Kind = "deliver"
	Start      Kind = "start"
	Succeed    Kind = "succeed"
	Fail       Kind = "fail"
	Abort      Kind = "abort"
	Timeout    Kind = "timeout"
	Drop       Kind = "drop"    // it left a worker's buffer without running
	Requeue    Kind = "requeue" // it is ready to be handed out again
	Ack        Kind = "ack"
	DeadLetter Kind = "dead-letter"
	Lose       Kind = "lose"
	Park       Kind = "park" // the broker keeps it and offers it no more
	Reopen     Kind = "reopen"
)

// What happens to a worker.
const (
	Crash   Kind = "crash"
	Recover Kind = "recover"
	Stall   Kind = "stall"
	Resume  Kind = "resume"
	Join    Kind = "join"
	Leave   Kind = "leave"
	Evict   Kind = "evict"
	Assign  Kind = "assign"
)

// What happens to a group, or to the broker.
const (
	Create      Kind = "create"
	Delete      Kind = "delete"
	OutageStart Kind = "outage"
	OutageEnd   Kind = "outage-end"
	Rebalance   Kind = "rebalance"
	Restart     Kind = "restart"
)

// What happens as workers and partitions come and go. A worker with a start-up
// time is created at Launch, and takes messages from Join. It is told to stop at Leave.
const (
	Launch        Kind = "launch"
	Kill          Kind = "kill"     // its grace period ran out
	ScaleUp       Kind = "scale-up" // the autoscaler decided so
	ScaleDown     Kind = "scale-down"
	DeployStart   Kind = "deploy"
	DeployEnd     Kind = "deploy-end"
	DegradeStart  Kind = "degrade"
	DegradeEnd    Kind = "degrade-end"
	AddPartitions Kind = "add-partitions" // the event's Partition is the topic's new count
)

// What happens between a producer and the broker. These follow Publish only in
// a run with a cluster, a fault of the broker, a transaction or a producer that is told to resend.
const (
	Send   Kind = "send" // the message leaves the producer for the first time
	Resend Kind = "resend"
	// SendError is one send that was refused or not answered. Resend or GiveUp follows.
	SendError Kind = "send-error"
	Confirm   Kind = "confirm"
	GiveUp    Kind = "give-up" // the message counts as failed
	// LoseConfirmed is a confirmed message that the broker does not have.
	LoseConfirmed Kind = "lose-confirmed"

	DropConfirms      Kind = "drop-confirms"
	DropConfirmsEnd   Kind = "drop-confirms-end"
	CommitTransaction Kind = "commit-transaction"
	AbortTransaction  Kind = "abort-transaction"
)

// What happens to a node, and to a replicated log. The log is named by Topic and
// Partition, or by Group if it is a queue. Its kinds are traced only in a run
// with a cluster or a node event.
const (
	NodeChange Kind = "node"      // Node is now in State
	Replicas   Kind = "replicas"  // the log is created, with a replica on each of Nodes
	Leader     Kind = "leader"    // Node leads; 0 means that none does
	InSync     Kind = "in-sync"   // Nodes is the in-sync set, or those that the leader can reach
	Append     Kind = "append"    // the leader, Node, has Message as its record number Offset
	Replicate  Kind = "replicate" // the replica on Node now holds Offset records
	Commit     Kind = "commit"    // groups may read the first Offset records
	Truncate   Kind = "truncate"  // the records after Offset are gone from every replica
)

// NodeState is what a node is doing. Where faults overlap, the latest in this list is shown.
type NodeState string

// The states of a node.
const (
	NodeUp         NodeState = "up"
	NodeIsolated   NodeState = "isolated"
	NodePaused     NodeState = "paused"
	NodeKilled     NodeState = "killed"
	NodePoweredOff NodeState = "powered-off"
)

// EndsCopy says whether a copy is no longer outstanding after an event of this kind.
func (k Kind) EndsCopy() bool { return k == Ack || k == DeadLetter || k == Lose }

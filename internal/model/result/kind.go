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

// EndsCopy says whether a copy is no longer outstanding after an event of this kind.
func (k Kind) EndsCopy() bool { return k == Ack || k == DeadLetter || k == Lose }

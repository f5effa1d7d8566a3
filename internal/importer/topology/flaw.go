package topology

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// The kinds of fault that files show without a run.
var (
	Unreached           = findings.DeclareAudit("unreached", findings.Warning, "routing", "unrouted-messages", "No message is routed to a queue or a consumer")
	DeadEnd             = findings.DeclareAudit("dead-end", findings.Warning, "routing", "unrouted-messages", "Nothing is bound to an exchange or subscribed to a topic")
	NotDurable          = findings.DeclareAudit("not-durable", findings.Warning, "durability-and-replay", "restarts", "A restart deletes a queue or a stream")
	Refused             = findings.DeclareAudit("refused-by-service", findings.Serious, "migrating", "settings-that-do-not-carry-over", "The service refuses a resource, or a connection between two, as the files declare it")
	DeadLetterType      = findings.DeclareAudit("dead-letter-type", findings.Serious, "dead-letters", "without-a-dead-letter-queue", "Only one of a queue and its dead-letter queue is a FIFO queue, which SQS refuses")
	DeadLetterRetention = findings.DeclareAudit("dead-letter-retention", findings.Warning, "dead-letters", "without-a-dead-letter-queue", "A dead-letter queue keeps messages for less time than its source")
	DeadLetterExpires   = findings.DeclareAudit("dead-letter-subscription-expires", findings.Warning, "durability-and-replay", "orphaned-groups", "Pub/Sub deletes a dead-letter subscription that nobody reads")
	MissingPermission   = findings.DeclareAudit("missing-permission", findings.Warning, "dead-letters", "which-hop-is-guarded", "The files do not let one service hand messages to the next")
	Throttled           = findings.DeclareAudit("reserved-below-pollers", findings.Warning, "dead-letters", "healthy-messages-in-the-dead-letter-queue", "Lambda's pollers can receive more than the function's reserved concurrency lets run")
	OneMessageGroup     = findings.DeclareAudit("one-message-group", findings.Note, "ordering-and-keys", "choosing-a-key", "Every message has the same message group, so one is handled at a time")
	MirroringRemoved    = findings.DeclareAudit("mirroring-removed", findings.Warning, "durability-and-replay", "network-partitions-and-failover", "A policy asks for classic queue mirroring, which RabbitMQ 4.0 removed")
	TooManyConsumers    = findings.DeclareAudit("consumers-above-partitions", findings.Warning, "scaling-and-rebalancing", "idle-workers", "A group may have more consumers than its topic has partitions")
	WeakConfirm         = findings.DeclareAudit("confirmed-before-replicated", findings.Serious, "delivery-guarantees", "publisher-confirms", "A producer takes a message as stored while one node, or none, has it")
	WeakReplication     = findings.DeclareAudit("weak-replication", findings.Warning, "durability-and-replay", "network-partitions-and-failover", "A topic's replica settings let one machine hold the only copy")
	InstantTimeout      = findings.DeclareAudit("instant-ack-timeout", findings.Warning, "retries", "timeouts-and-renewal", "A consumer's acknowledgement timeout is too short for any handler")
)

// Flaw is a fault that the files show by themselves.
type Flaw struct {
	diag.Pos
	findings.Kind
	Group, Text, Fix string
}

// AddFlaw records a fault that the files show without a run.
func (t *Topology) AddFlaw(at Place, kind *findings.Kind, group, text, fix string) *Flaw {
	f := &Flaw{Pos: at.Pos, Kind: *kind, Group: group, Text: OneLine(text), Fix: OneLine(fix)}
	t.Flaws = append(t.Flaws, f)
	return f
}

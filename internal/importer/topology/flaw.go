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
	DeadLetterType      = findings.DeclareAudit("dead-letter-type", findings.Warning, "dead-letters", "without-a-dead-letter-queue", "Only one of a queue and its dead-letter queue is a FIFO queue")
	DeadLetterRetention = findings.DeclareAudit("dead-letter-retention", findings.Warning, "dead-letters", "without-a-dead-letter-queue", "A dead-letter queue keeps messages for less time than its source")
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

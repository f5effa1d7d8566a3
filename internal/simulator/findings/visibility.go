package findings

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about what transactions and compaction let a group see.
var (
	heldByTransaction   = declare("held-by-transaction", Warning, "delivery-guarantees", "kafka-transactions", "An open transaction held back the messages behind it")
	abortedRead         = declare("aborted-read", Serious, "delivery-guarantees", "kafka-transactions", "A group read messages whose transaction was aborted")
	transactionTimedOut = declare("transaction-timed-out", Serious, "delivery-guarantees", "kafka-transactions", "The broker aborted a transaction that stayed open too long")
	compacted           = declare("compacted", Warning, "durability-and-replay", "compaction", "Compaction removed messages before a group had read them")
)

func init() {
	groupChecks = append(groupChecks, (*group).explainTransactions, (*group).explainCompaction)
	runChecks = append(runChecks, (*run).explainAborts)
}

func (g *group) explainTransactions() {
	if n := g.ReadAborted; n > 0 {
		g.add(abortedRead, "This %s was given %s whose transaction was aborted, because %s is read_uncommitted.", g.term("group"), messages(n), g.Called(settings.Isolation)).
			say("Set %s to read_committed.", g.Called(settings.Isolation)).fix(g.Change(settings.Isolation, "read_committed")).
			costs("an open transaction holds back every later message of its partition")
	}
	n := g.HeldBack
	if n == 0 || g.LongestHeldBack < time.Second {
		return
	}
	f := g.add(heldByTransaction, "%s held back for up to %s by a transaction that %s not part of: with read_committed, a %s reads no further than the oldest open transaction of a partition.",
		were(n), span(g.LongestHeldBack), agree(n, "it was", "they were"), g.term("group"))
	if g.LongestHeldBack < 10*time.Second {
		f.Severity = Note
		return
	}
	const soon = 100 * time.Millisecond
	p := g.run.plan.Producers[g.HeldBackBy-1]
	path := p.Set.Path + ".transaction."
	if engine.Time(p.Spec.Transaction.CommitAfter) > soon {
		f.say("End each transaction as soon as its messages are sent.").fix(scenario.Change{Path: path + "commit_after", Value: soon})
	} else {
		f.say("Put one message in each transaction.").fix(scenario.Change{Path: path + "size", Value: 1}).costs("each commit is a round trip, and messages no longer commit together")
	}
}

func (r *run) explainAborts() {
	n := r.Totals.Aborted[engine.TimedOut]
	if n == 0 {
		return
	}
	p := r.plan.Producers[r.Totals.TimedOutProducer-1]
	name := p.Set.Name(settings.TransactionTimeout)
	f := r.add(transactionTimedOut, "", "%s aborted by the broker, because a transaction stayed open for longer than %s (%s). Each send was confirmed, and only the commit fails.",
		were(n), name, span(p.TransactionTimeout))
	path := p.Set.Path + ".transaction."
	if engine.Time(p.Spec.Transaction.CommitAfter) > p.TransactionTimeout/2 {
		f.say("End each transaction as soon as its messages are sent.").fix(scenario.Change{Path: path + "commit_after", Value: 100 * time.Millisecond})
	} else if size := n / 4; p.Spec.Transaction.Size != 1 {
		if size = max(1, size); p.Spec.Transaction.Size > 0 {
			size = max(1, p.Spec.Transaction.Size/4)
		}
		f.say("Put at most %s in a transaction.", messages(size)).fix(scenario.Change{Path: path + "size", Value: size}).costs("fewer messages commit together")
	}
}

func (g *group) explainCompaction() {
	n := g.Compacted + g.Events[engine.Lose][engine.Compacted]
	if n == 0 {
		return
	}
	set := g.Topic.Set
	g.add(compacted, "%s removed by compaction (%s) before this %s read %s, because a later message had the same key. That suits the latest state of a thing, and not a history of events.",
		were(n), set.Name(settings.Compact), g.term("group"), agree(n, "it", "them")).
		say("If every message matters, turn compaction off.").fix(set.Change(settings.Compact, false)).
		costs("the topic keeps every message until its retention, and then loses the latest of a key too")
}

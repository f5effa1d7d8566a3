package findings

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about lost messages.
var (
	discarded          = declare("discarded", Serious, "dead-letters", "without-a-dead-letter-queue", "Failing messages were given up on, with nowhere to go")
	DeadLetterUnrouted = declare("dead-letter-unrouted", Serious, "dead-letters", "without-a-dead-letter-queue", "Dead letters went to a topic that nothing is bound to")
	retentionOvertook  = declare("retention-overtook-reader", Serious, "durability-and-replay", "retention", "Retention removed messages that were not yet acknowledged")
	offsetReset        = declare("offset-reset-skipped", Serious, "durability-and-replay", "where-a-new-group-starts", "A reader that fell off the log jumped to its end")
	Overflowed         = declare("overflow", Serious, "backpressure-and-lag", "bounds-and-overflow", "A length limit dropped messages")
	Expired            = declare("expired", Warning, "expiry-delay-priority", "expiry", "Messages outlived their TTL")
	AutoAckLoss        = declare("auto-ack-loss", Serious, "delivery-guarantees", "auto-ack", "Messages were acknowledged before their work was done")
	failureSkipped     = declare("failure-skipped", Serious, "delivery-guarantees", "ack-nack-commit-and-visibility", "A commit passed over messages that had not succeeded")
	failureNotReported = declare("failure-not-reported", Serious, "delivery-guarantees", "auto-ack", "A function's failures counted as successes")
	notStored          = declare("not-stored", Serious, "queues-pubsub-logs", "a-copy-or-a-cursor", "The broker stores nothing, so a miss or a failure is final")
	slowConsumer       = declare("slow-consumer", Serious, "backpressure-and-lag", "bounds-and-overflow", "A subscriber's buffer filled")
	lostInRestart      = declare("lost-in-restart", Serious, "durability-and-replay", "restarts", "A restart took what was only in memory")
	GroupRemoved       = declare("group-removed", Warning, "durability-and-replay", "orphaned-groups", "A group went, with its backlog")
	missedBeforeJoin   = declare("missed-before-join", Warning, "durability-and-replay", "where-a-new-group-starts", "Messages were published while the group did not exist")
)

func (g *group) explainLosses() {
	failed := 0
	for cause, n := range g.Events[engine.Lose] {
		switch cause := engine.Cause(cause); {
		case n == 0:
		case isFailure(cause) || cause == engine.Crashed:
			failed += n
		default:
			g.explainLoss(cause, n)
		}
	}
	if failed > 0 {
		g.add(notStored, "%s lost when a handler failed or its worker crashed: %s takes no acknowledgements and never redelivers. Use a broker that stores messages for work that must be done.",
			were(failed), g.Set.Broker.Name)
	}
	if g.Missed > 0 {
		f := g.add(missedBeforeJoin, "%s published while this %s did not exist, and never reached it.", were(g.Missed), g.term("group"))
		if log := g.Topic.Log; log != nil && !g.FromEarliest && g.can(settings.StartFrom) && (log.Keep == engine.KeepAll || log.Afterwards > 0) {
			f.say("It starts at the end of the log; set %s to start at the beginning.", g.Called(settings.StartFrom)).fix(g.Change(settings.StartFrom, "earliest"))
		} else if g.Ephemeral && g.JoinAt == 0 {
			f.say("It is ephemeral, so it went with its last worker; make it durable.").fix(g.Change(settings.Ephemeral, false))
		} else {
			f.say("Create it before the producers start.")
		}
	}
	if g.ExpiredLate > 0 {
		g.add(Expired, "%s removed up to %s late: a message expires only once it is at the head of the queue.", were(g.ExpiredLate), span(g.LongestLate)).Severity = Note
	}
}

func (g *group) explainLoss(cause engine.Cause, n int) {
	lost := were(n) + " lost"
	switch cause {
	case engine.Limit:
		g.adviseDeadLetters(g.add(discarded, "%s after %s, the most that %s allows.", lost, plural(g.Failure.MaxTries, "try"), g.Called(settings.MaxDeliveries)))
	case engine.Rejected:
		g.adviseDeadLetters(g.add(discarded, "%s: the worker rejected %s.", lost, agree(n, "it", "them")))
	case engine.DeadLetterUnrouted:
		g.add(DeadLetterUnrouted, "%s on the way to the dead letters: no %s bound to %s takes them. Bind one, with a filter that matches.",
			lost, g.term("group"), g.run.plan.Topics[g.Failure.DeadLetterTo].Name)
	case engine.Retention:
		g.explainRetention(lost)
	case engine.OffsetReset:
		g.add(offsetReset, "%s though still stored: retention had removed the reader's place, and %s sent it to the end. Reset to the earliest.",
			were(n)+" skipped", g.Called(settings.StartFrom)).fix(g.Change(settings.StartFrom, "earliest"))
	case engine.Trimmed, engine.Overflowed:
		g.explainOverflow(cause, lost)
	case engine.Expired:
		g.add(Expired, "%s: %s expired before a worker could finish. Allow longer (%s), add workers, or dead-letter what expires.", lost, agree(n, "it", "they"), g.ttlName())
	case engine.AutoAcked:
		g.add(AutoAckLoss, "%s: with automatic acknowledgement (%s) the broker counts a message as done before its handler has succeeded. Acknowledge afterwards.",
			lost, g.Called(settings.Ack)).fix(g.Change(settings.Ack, "manual"))
	case engine.Skipped:
		if g.Failure.Response != engine.PassOver {
			g.add(replayed, "%s skipped when the cursor was moved forward.", were(n))
			return
		}
		g.adviseLimit(g.add(failureSkipped, "%s: the worker went on after a failure, and its next commit covered the failed offset too. Retry in place.", lost).
			fix(g.Change(settings.OnFailure, "retry")))
	case engine.Swallowed:
		f := g.add(failureNotReported, "%s: the function caught its errors and returned, which counts as success.", lost)
		if len(g.Lease.Timeouts) > 0 {
			f.say("A list of failures in the response is read only with %s.", g.Called(settings.PartialFailures)).fix(g.Change(settings.PartialFailures, true))
		} else {
			f.say("Let the error fail the invocation.").fix(g.Change(settings.OnFailure, "retry"))
		}
	case engine.NoSubscriber:
		g.add(notStored, "%s: no %s was connected, and %s stores nothing.", lost, g.term("worker"), g.Set.Broker.Name)
	case engine.SlowConsumer:
		g.explainSlowConsumer(lost)
	case engine.Restarted:
		g.explainRestart(lost)
	case engine.Ephemeral:
		g.add(GroupRemoved, "%s: an ephemeral %s goes with its last worker. Make it durable if they matter.", lost, g.term("group")).fix(g.Change(settings.Ephemeral, false))
	case engine.Deleted:
		g.add(GroupRemoved, "%s when the %s was deleted.", lost, g.term("group"))
	default:
		g.add(discarded, "%s (%s).", lost, cause)
	}
}

func (g *group) ttlName() string {
	if g.Store.TTL != engine.Never {
		return g.Called(settings.TTL) + " is " + span(g.Store.TTL)
	}
	return g.Called(settings.MessageTTL)
}

func (g *group) adviseDeadLetters(f finding) {
	f.say("Keep such messages: %s.", g.deadLetterStep()).fix(g.Change(settings.DeadLetter, true))
}

func (g *group) deadLetterStep() string {
	switch name := g.Called(settings.DeadLetter); {
	case name == "dead_letter":
		return "have the worker publish them to a dead-letter topic"
	case g.Key(settings.DeadLetter) != settings.DeadLetter:
		return "set " + name + " on the function"
	case g.can(settings.HandoffDeadLetter):
		return "set " + name + " on the queue behind the " + g.term("group")
	default:
		return "set " + name + " on the " + g.term("group")
	}
}

func (g *group) explainRetention(lost string) {
	retention := g.Store.Retention
	if g.Topic.Log != nil {
		retention = min(retention, g.Topic.Log.Retention)
	}
	f := g.add(retentionOvertook, "%s: %s (%s) removes a message whether or not it has been handled.", lost, g.Called(settings.Retention), span(retention))
	if !g.loops() && g.online > 0 {
		enough := min(roundUp(times(max(g.run.EndedAt, retention), 2)), g.Set.Longest(settings.Retention))
		f.say("Keep messages for longer than the readers can fall behind.")
		if enough > retention {
			f.fix(g.Change(settings.Retention, enough))
		}
	}
}

func (g *group) explainOverflow(cause engine.Cause, lost string) {
	limit, victim := g.Store.MaxLength, "the oldest"
	if cause == engine.Trimmed {
		limit, victim = g.Topic.Log.MaxLength, "the oldest, acknowledged or not"
	} else if g.Store.Overflow != engine.DropOldest {
		victim = "each new message"
	}
	f := g.add(Overflowed, "%s: at %s (%s) the broker drops %s.", lost, g.Called(settings.MaxLength), amount(limit), victim)
	f.say("Raise the limit above the worst backlog, or add workers.").fix(g.Change(settings.MaxLength, roomFor(g.Copies)))
}

// roomFor is the power of ten that holds n messages.
func roomFor(n int) int {
	room := 10
	for room < n {
		room *= 10
	}
	return min(room, engine.Unlimited)
}

func (g *group) explainSlowConsumer(lost string) {
	sharing, _ := g.Sharing.(engine.Transient)
	fate := "what does not fit is dropped"
	if sharing.CutOff {
		fate = "the broker then closes the connection"
	}
	f := g.add(slowConsumer, "%s: a %s fell behind until its buffer was full, and %s. The producer is told nothing.", lost, g.term("worker"), fate)
	switch {
	case g.Copies > g.Prefetch:
		f.say("Raise %s (%s) to ride out a burst, or use a broker that stores.", g.Called(settings.Prefetch), amount(g.Prefetch))
		f.fix(g.Change(settings.Prefetch, roomFor(g.Copies)))
	case g.can(settings.BufferBytes):
		f.say("Raise %s (%s) to ride out a burst, or use a broker that stores.", g.Called(settings.BufferBytes), scenario.Size(sharing.MaxBytes))
		f.fix(g.Change(settings.BufferBytes, scenario.Size(sharing.MaxBytes*int64(roomFor(g.Copies)))))
	}
}

func (g *group) explainRestart(lost string) {
	f := g.add(lostInRestart, "%s in the restart, being only in the broker's memory.", lost)
	if g.Ephemeral {
		f.say("Make the %s durable.", g.term("group")).fix(g.Change(settings.Ephemeral, false))
	}
	if i := slices.IndexFunc([]settings.Key{settings.Storage, settings.MemoryQueue}, g.can); i == 0 && g.Set.Text(settings.Storage) == "memory" {
		f.say("Store on disk (%s).", g.Called(settings.Storage)).fix(g.Change(settings.Storage, "disk"))
	} else if i == 1 && g.Store.InMemory > 0 {
		f.say("With %s at 0, all go to disk.", g.Called(settings.MemoryQueue)).fix(g.Change(settings.MemoryQueue, 0))
	}
}

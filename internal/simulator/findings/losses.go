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
	deadLetterCycle    = declare("dead-letter-cycle", Serious, "retries", "retry-queues", "The broker cut a cycle of dead letters that had no rejection in it")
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
		case n == 0 || g.explainRuleLoss(cause, n) || g.explainClusterLoss(cause, n):
		case isFailure(cause) || cause == engine.Crashed:
			failed += n
		default:
			g.explainLoss(cause, n)
		}
	}
	if failed > 0 {
		g.add(notStored, "%s lost when a handler failed or its worker crashed: %s takes no acknowledgements and never redelivers. Use a broker that stores messages for work that must be done.",
			g.copiesWere(failed), g.Set.Broker.Name)
	}
	if g.Missed > 0 {
		g.explainMissed()
	}
	if g.ExpiredLate > 0 {
		g.add(Expired, "%s removed up to %s late: a message expires only once it is at the head of the queue.", were(g.ExpiredLate), span(g.LongestLate)).Severity = Note
	}
}

// copiesWere counts copies where each worker gets its own, as those can outnumber the messages.
func (g *group) copiesWere(n int) string {
	if sharing, _ := g.Sharing.(engine.Transient); sharing.ToEach && g.Workers > 1 {
		return plural(n, "copy") + " (each worker gets its own)" + agree(n, " was", " were")
	}
	return were(n)
}

func (g *group) explainMissed() {
	f := g.add(missedBeforeJoin, "%s published while this %s did not exist, and never reached it.", were(g.Missed), g.term("group"))
	deleted := slices.ContainsFunc(g.run.plan.Scenario.Events, func(e scenario.Event) bool {
		return e.Group == g.Name && e.Kind == scenario.Delete && e.For == nil
	})
	log := g.Topic.Log
	stored := log != nil && (log.Keep == engine.KeepAll || log.Afterwards > 0)
	switch {
	case deleted:
		f.say("It was deleted and never created again, so no setting can fix that.")
	case g.Events[engine.Delete][engine.Restarted] > 0:
		f.say("A restart had deleted it.")
	case g.Ephemeral && g.Workers == 0:
		f.say("It is ephemeral (%s) and has no worker, so nothing is kept for it.", g.Called(settings.Ephemeral))
	case log != nil && !stored && g.can(settings.Policy):
		f.say("With %s: %s, the %s does not keep a message for a %s that comes later.",
			g.Called(settings.Policy), g.Set.Text(settings.Policy), g.term("topic"), g.term("group"))
		f.say("Set %s to limits.", g.Called(settings.Policy)).fix(g.Change(settings.Policy, "limits"))
	case stored && !g.FromEarliest && g.can(settings.StartFrom):
		f.say("It starts at the end of the log (%s).", g.Called(settings.StartFrom))
		f.say("Start at the earliest message.").fix(g.Change(settings.StartFrom, "earliest"))
	case g.Ephemeral && g.JoinAt == 0:
		f.say("It is ephemeral (%s), so it went with its last worker.", g.Called(settings.Ephemeral))
		f.say("Make the %s durable.", g.term("group")).fix(g.Change(settings.Ephemeral, false))
	case log != nil && g.FromEarliest && g.run.Result.ConfirmedLost >= g.Missed:
		f.say("A fault of the broker had removed them by the time that it was created.")
	case log != nil && g.FromEarliest:
		f.say("The %s no longer had them when it was created (%s).", g.term("topic"), g.Called(settings.Retention))
	default:
		f.say("Create it before the producers start (join_at).")
	}
}

func (g *group) explainLoss(cause engine.Cause, n int) {
	lost := g.copiesWere(n) + " lost"
	switch cause {
	case engine.Limit:
		if g.LimitInCode {
			g.adviseDeadLetters(g.add(discarded, "%s after %s, but only if your code gives up then. Without a dead-letter queue, %s redelivers a message until retention deletes it.",
				lost, plural(g.Failure.MaxTries, "try"), g.Set.Broker.Name))
			return
		}
		g.adviseDeadLetters(g.add(discarded, "%s after %s, the most that %s allows.", lost, plural(g.Failure.MaxTries, "try"), g.Called(settings.MaxDeliveries)))
	case engine.Rejected:
		g.adviseDeadLetters(g.add(discarded, "%s: the worker rejected %s (on_failure).", lost, agree(n, "it", "them")))
	case engine.DeadLetterUnrouted:
		g.add(DeadLetterUnrouted, "%s on the way to the dead letters: no %s bound to %s takes them. Bind one, with a filter that matches.",
			lost, g.term("group"), g.run.plan.Topics[g.Failure.DeadLetterTo].Name)
	case engine.DeadLetterCycle:
		g.add(deadLetterCycle, "%s in a dead-letter cycle: %s sends them to %s, where they have been before, and %s drops a message that goes round a cycle with no rejection in it. Let a worker reject the message at least once in each round.",
			lost, g.Called(settings.DeadLetter), g.run.plan.Topics[g.Failure.DeadLetterTo].Name, g.Set.Broker.Name)
	case engine.Retention:
		g.explainRetention(lost)
	case engine.OffsetReset:
		if n -= g.Scaling.SkippedOnNew; n == 0 {
			return
		}
		g.add(offsetReset, "%s though still stored: retention had removed the reader's place, and %s sent it to the end.",
			were(n)+" skipped", g.Called(settings.StartFrom)).say("Reset to the earliest message.").fix(g.Change(settings.StartFrom, "earliest"))
	case engine.Trimmed, engine.Overflowed:
		g.explainOverflow(cause, lost)
	case engine.Expired:
		f := g.add(Expired, "%s: %s expired before a worker could finish (%s). A longer time to live or more workers would save them.", lost, agree(n, "it", "they"), g.ttlName())
		if g.Store.DeadLetterDrops && !g.Failure.DeadLetter {
			g.adviseDeadLetters(f)
		}
	case engine.AutoAcked:
		g.add(AutoAckLoss, "%s: with automatic acknowledgement (%s) the broker counts a message as done before its handler has succeeded.",
			lost, g.Called(settings.Ack)).say("Acknowledge after the work.").fix(g.Change(settings.Ack, "manual"))
	case engine.Skipped:
		if g.Failure.Response != engine.PassOver {
			g.add(replayed, "%s skipped when the cursor was moved forward.", were(n))
			return
		}
		g.adviseLimit(g.add(failureSkipped, "%s: the worker went on after a failure (on_failure), and its next commit covered the failed offset too.", lost).
			say("Retry in place.").fix(g.Change(settings.OnFailure, "retry")))
	case engine.Swallowed:
		f := g.add(failureNotReported, "%s: the function caught its errors and returned, which counts as success.", lost)
		if len(g.Lease.Timeouts) > 0 {
			f.say("A list of failures in the response is read only with %s.", g.Called(settings.PartialFailures)).
				say("Turn on %s.", g.Called(settings.PartialFailures)).fix(g.Change(settings.PartialFailures, true))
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
		g.add(GroupRemoved, "%s: an ephemeral %s (%s) goes with its last worker.", lost, g.term("group"), g.Called(settings.Ephemeral)).
			say("Make the %s durable.", g.term("group")).fix(g.Change(settings.Ephemeral, false))
	case engine.Deleted:
		f := g.add(GroupRemoved, "%s when the %s was deleted.", lost, g.term("group"))
		if log := g.Topic.Log; log != nil && log.Keep == engine.KeepWhileWanted && g.can(settings.Policy) {
			f.say("With %s: %s, the %s also removes each message that no other %s wants.", g.Called(settings.Policy), g.Set.Text(settings.Policy), g.term("topic"), g.term("group"))
		}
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
	if g.loops() || g.online == 0 {
		return
	}
	// The run ended early because its messages went, so allow for the time that handling all of them takes.
	behind := max(g.run.EndedAt, min(retention, engine.Horizon))
	if g.Finished > 0 {
		behind = max(behind, times(engine.Time(g.meanRun()), g.Copies/max(g.handlers(), 1)))
	}
	if enough := min(roundUp(times(behind, 2)), g.Set.Longest(settings.Retention)); enough > retention {
		f.say("Raise %s to %s, which is longer than the readers fall behind.", g.Called(settings.Retention), span(enough)).fix(g.Change(settings.Retention, enough))
	} else {
		f.say("It cannot be any longer, so the readers must keep up.")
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
	room := roomFor(max(g.Copies, limit+1))
	change := g.Change(settings.MaxLength, room)
	if cause == engine.Trimmed {
		change = g.Topic.Set.Change(settings.MaxLength, room) // the topic's own value wins over a group's
	}
	f.say("Raise %s to %s, which is above the worst backlog.", g.Called(settings.MaxLength), number(room)).fix(change)
}

// roomFor is the power of ten that holds n messages.
func roomFor(n int) int {
	room := 10
	for room < n {
		room *= 10
	}
	return min(room, engine.Unlimited)
}

func (g *group) bufferName() string {
	if g.Copies <= g.Prefetch && g.can(settings.BufferBytes) {
		return g.Called(settings.BufferBytes)
	}
	return g.Called(settings.Prefetch)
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
		f.say("The buffer's size is %s (%s).", g.Called(settings.Prefetch), amount(g.Prefetch))
		f.say("Raise %s to %s to ride out a burst, or use a broker that stores.", g.bufferName(), number(roomFor(g.Copies)))
		f.fix(g.Change(settings.Prefetch, roomFor(g.Copies)))
	case g.can(settings.BufferBytes):
		f.say("The buffer's size is %s (%s).", g.Called(settings.BufferBytes), scenario.Size(sharing.MaxBytes))
		f.say("Raise %s to ride out a burst, or use a broker that stores.", g.bufferName())
		f.fix(g.Change(settings.BufferBytes, scenario.Size(sharing.MaxBytes*int64(roomFor(g.Copies)))))
	}
}

func (g *group) explainRestart(lost string) {
	f := g.add(lostInRestart, "%s in the restart, being only in the broker's memory.", lost)
	if g.Ephemeral {
		f.say("Make the %s durable.", g.term("group")).fix(g.Change(settings.Ephemeral, false))
	}
	if i := slices.IndexFunc([]settings.Key{settings.Storage, settings.MemoryQueue}, g.can); i == 0 && g.Set.Text(settings.Storage) == "memory" {
		f.say("Store on disk (%s).", g.Called(settings.Storage)).fix(g.Change(settings.Storage, "disk")).costs("writes go through the disk")
	} else if i == 1 && g.Store.InMemory > 0 {
		f.say("Set %s to 0, so that every message goes to disk.", g.Called(settings.MemoryQueue)).fix(g.Change(settings.MemoryQueue, 0)).costs("writes go through the disk")
	}
}

package findings

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about work that was done twice.
var (
	TimeoutBelowHandler = declare("timeout-below-handler-time", Serious, "retries", "timeouts-and-renewal", "The lease ran out while the handler was at work")
	timeoutInBuffer     = declare("timeout-in-buffer", Serious, "backpressure-and-lag", "prefetch", "The lease ran out while the message waited in a worker")
	functionTimedOut    = declare("function-timeout", Serious, "retries", "timeouts-and-renewal", "Lambda cut an invocation off")
	BatchRetried        = declare("batch-retried-whole", Serious, "dead-letters", "healthy-messages-in-the-dead-letter-queue", "One failure brought back a whole batch")
	handledTwice        = declare("handled-twice", Warning, "delivery-guarantees", "the-gap-between-work-and-ack", "Work was done, and its acknowledgement never counted")
	retryFansOut        = declare("retry-fans-out", Serious, "retries", "retry-queues", "A message was published again to a group that had handled it")
	publishedTwice      = declare("published-twice", Warning, "migrating", "two-brokers-in-one-pipeline", "A duplicate upstream became a second message")
	replayed            = declare("replayed", Note, "durability-and-replay", "rewinding", "A rewind had messages handled again")
)

// repeats words the duplicates of one cause, or returns "".
func (g *group) repeats(cause engine.Cause) string {
	copies, runs := g.Repeated[cause], g.Events[engine.Succeed][cause]
	switch {
	case runs == 0:
		return ""
	case copies == 0:
		return "Messages were handled " + plural(runs, "more time")
	case runs == copies:
		return were(copies) + " handled twice"
	}
	return were(copies) + " handled more than once, " + plural(runs, "extra run") + " in all"
}

// timedOut words what the timeouts of one cause did.
func (g *group) timedOut(cause engine.Cause) string {
	if repeats := g.repeats(cause); repeats != "" {
		return repeats
	}
	return plural(g.Events[engine.Timeout][cause], "delivery") + " timed out"
}

// timeout is the setting that ends a lease, and its shortest value.
func (g *group) timeout() (name string, length engine.Time) {
	if g.Set.Given(settings.Backoff) && len(g.Lease.Timeouts) > 0 {
		return g.Called(settings.Backoff), g.Lease.Timeouts[0]
	}
	return g.Called(settings.AckTimeout), leaseOf(g.Group)
}

// buffers says whether a lease can run while its message waits in a worker.
func (g *group) buffers() bool {
	return g.Prefetch > g.Concurrency && g.Copies > g.Concurrency && !g.Lease.FromStart && (!g.Lease.RenewBuffered || !g.Lease.RenewRunning)
}

func (g *group) explainTimeouts() {
	name, timeout := g.timeout()
	longest := max(g.LongestTimedOut, g.LongestRun)
	slow := g.Events[engine.Timeout][engine.SlowHandler] > 0
	if slow {
		takes := span(longest)
		if t := g.Handler.Time; t.Shape != "list" || len(t.Values) > 1 {
			takes = "up to " + takes
		}
		f := g.add(TimeoutBelowHandler, "%s: the handler takes %s and %s is %s.", g.timedOut(engine.SlowHandler), takes, name, span(timeout))
		if g.RefusedAcks > 0 {
			f.say("%s came too late to count.", plural(g.RefusedAcks, "acknowledgement"))
		}
		g.lengthenLease(f, longest)
	}
	if g.Events[engine.Timeout][engine.LongBuffer] > 0 && !slow {
		f := g.add(timeoutInBuffer, "%s: %s (%s) runs while messages wait in a worker, which takes many at once (%s is %s) and needs up to %s for each.",
			g.timedOut(engine.LongBuffer), name, span(timeout), g.Called(settings.Prefetch), amount(g.Prefetch), span(longest))
		if g.Lease.ClosesChannel && g.result.Deliveries > g.Copies+g.result.Timeouts {
			f.say("Each timeout closes the channel, and all that the worker holds is delivered again, so %s took %s.", messages(g.Copies), plural(g.result.Deliveries, "delivery"))
		}
		if g.buffers() {
			f.say("Lower %s to %s.", g.Called(settings.Prefetch), number(g.Concurrency)).fix(g.Change(settings.Prefetch, g.Concurrency))
		} else {
			g.lengthenLease(f, max(longest, timeout))
		}
	}
	if n := g.Events[engine.Abort][engine.FunctionTimeout]; n > 0 {
		f := g.add(functionTimedOut, "%s cut off by the function's %s of %s, with up to %s in a batch. All of a batch then comes back.",
			plural(n, "invocation")+agree(n, " was", " were"), g.Called(settings.FunctionTimeout), span(g.Function.Timeout), messages(min(g.Prefetch, g.Copies)))
		g.fitFunction(f, min(g.Prefetch, g.Copies))
		if g.Prefetch > 1 {
			f.or().say("Lower %s to 1.", g.Called(settings.Prefetch)).fix(g.Change(settings.Prefetch, 1))
			g.fitFunction(f, 1)
		}
	}
}

// fitFunction advises a function timeout in which a batch fits. A run that was cut off
// never showed its length, so the scenario's own times count too.
func (g *group) fitFunction(f finding, batch int) {
	work := slices.Max(append([]engine.Time{g.LongestRun}, g.Handler.Time.Values...))
	enough := min(roundUp(times(max(times(work, batch), g.Function.Timeout), 2)), g.Set.Longest(settings.FunctionTimeout))
	if enough <= g.Function.Timeout || enough < work {
		f.say("Lambda allows at most %s.", span(enough))
		return
	}
	f.say("Raise %s to %s.", g.Called(settings.FunctionTimeout), span(enough)).fix(g.Change(settings.FunctionTimeout, enough))
	if name, lease := g.timeout(); enough >= lease {
		lease = roundUp(times(enough, 2))
		f.say("Raise %s to %s, so that it outlasts the function.", name, span(lease)).fix(g.Change(settings.AckTimeout, lease))
	}
}

// lengthenLease advises a timeout with room to spare, or renewal where the broker has none so long.
func (g *group) lengthenLease(f finding, work engine.Time) {
	name, _ := g.timeout()
	enough := roundUp(times(work, 2))
	if most := g.Set.Longest(settings.AckTimeout); enough > most && most > work {
		enough = most
	}
	switch {
	case g.Lease.RenewRunning && work > g.Lease.MaxRenewal:
		f.say("Renewals stop after %s, so split the work.", span(g.Lease.MaxRenewal))
	case g.Set.Given(settings.Backoff):
		f.say("Make the first step of %s at least %s.", name, span(enough)).fix(g.Change(settings.Backoff, enough))
	case enough > g.Set.Longest(settings.AckTimeout) && g.can(settings.Extend):
		f.say("Renew the lease while the handler runs (%s), as %s cannot be long enough.", g.Called(settings.Extend), name).fix(g.Change(settings.Extend, true))
	case g.can(settings.Extend):
		f.say("Raise %s to %s, or renew the lease while the handler runs.", name, span(enough)).fix(g.Change(settings.AckTimeout, enough))
	default:
		f.say("Raise %s to %s.", name, span(enough)).fix(g.Change(settings.AckTimeout, enough))
	}
	if g.buffers() {
		f.say("Lower %s to %s, because the timeout also runs while messages wait in a worker.", g.Called(settings.Prefetch), number(g.Concurrency))
		f.fix(g.Change(settings.Prefetch, g.Concurrency))
	}
}

// lostAcks says why work that was done came back, where no setting prevents it.
var lostAcks = [engine.Causes]string{
	engine.Crashed:    "a worker crashed after the work and before its acknowledgement",
	engine.Rebalanced: "the messages changed hands before their progress was committed",
	engine.Failover:   "the node that led after a fault had not stored the acknowledgements",
	engine.Restarted:  "the broker restarted before the acknowledgement reached it",
}

func (g *group) explainDuplicates() {
	for cause := range engine.Causes {
		repeats := g.repeats(cause)
		switch {
		case repeats == "" || cause == engine.NoCause || cause == engine.SlowHandler || cause == engine.LongBuffer:
		case g.explainRuleRepeats(cause, repeats):
		case cause == engine.Rewound:
			g.add(replayed, "%s because of the rewind.", repeats)
		case cause == engine.Batch:
			g.add(BatchRetried, "%s: when one message fails, its whole batch comes back, unless %s is on.", repeats, g.Called(settings.PartialFailures)).
				say("Turn on %s.", g.Called(settings.PartialFailures)).fix(g.Change(settings.PartialFailures, true))
		case cause == engine.Stalled:
			g.explainStalled(repeats)
		case lostAcks[cause] != "":
			g.adviseCommits(g.add(handledTwice, "%s: %s.", repeats, lostAcks[cause]))
		case cause == engine.FunctionTimeout:
			g.adviseIdempotence(g.add(handledTwice, "%s: their batch came back when the function's %s cut it off.", repeats, g.Called(settings.FunctionTimeout)))
		default:
			name, lease := g.timeout()
			g.adviseIdempotence(g.add(handledTwice, "%s: they were handed out again before a success had been acknowledged (%s is %s).", repeats, name, span(lease)))
		}
	}
	if g.Revisits > 0 {
		g.explainRevisits()
	}
}

func (g *group) explainStalled(repeats string) {
	name, lease := g.timeout()
	f := g.add(handledTwice, "%s: a worker stalled for longer than %s (%s), and finished after the message had gone to another.", repeats, name, span(lease))
	if !g.Handler.Idempotent && g.can(settings.AckTimeout) {
		enough := min(roundUp(times(max(g.longestEvent(scenario.Stall)+g.LongestRun, min(lease, engine.Horizon)), 2)), g.Set.Longest(settings.AckTimeout))
		f.say("Raise %s to %s, so that the lease outlasts the stall.", name, span(enough)).fix(g.Change(settings.AckTimeout, enough)).or()
	}
	g.adviseIdempotence(f)
}

// adviseCommits closes the gap between the work and its commit, where a timer keeps it open.
func (g *group) adviseCommits(f finding) {
	if g.commitsInPoll() {
		g.adviseRecordCommits(f)
	} else if owned, _ := g.Sharing.(engine.Owned); owned.Membership == nil || owned.Membership.AutoCommit == 0 {
		f.say("The acknowledgement (%s) follows the work, and no setting closes the gap between them.", g.Called(settings.Ack))
	} else if f.say("Offsets are committed only every %s (%s).", span(owned.Membership.AutoCommit), g.Called(settings.CommitInterval)); !g.Handler.Idempotent {
		f.say("Commit after the work (%s).", g.Called(settings.Ack)).fix(g.Change(settings.Ack, "manual")).or()
	}
	g.adviseIdempotence(f)
}

// explainRevisits covers a message that came twice as separate copies, which no broker calls a redelivery.
func (g *group) explainRevisits() {
	rerouted := slices.ContainsFunc(g.run.plan.Groups, func(other *broker.Group) bool {
		return slices.ContainsFunc(g.Bindings, func(b engine.Binding) bool { return b.Topic == other.Failure.DeadLetterTo })
	})
	again := "This group repeated its work " + plural(g.Revisits, "time")
	if g.run.Totals.RepeatingProducer > 0 {
		// The warning is stored-twice, which has the cause and its fix.
		g.add(publishedTwice, "%s: a producer's resend was stored as a second message (resend).", again).Severity = Note
		return
	}
	if !rerouted {
		g.adviseIdempotence(g.add(publishedTwice, "%s: a handler upstream ran again and published again (handler.publish), and here that is a new message.", again))
		return
	}
	f := g.add(retryFansOut, "%s: a failed message that is sent to the %s again (dead_letter) reaches every %s bound to it. Route a retry only to the one that failed.",
		again, g.term("topic"), g.term("group"))
	if g.Handler.Idempotent {
		f.Severity = Note
	}
}

func (g *group) adviseIdempotence(f finding) {
	if g.Handler.Idempotent {
		f.say("The handler is idempotent, so no effect was repeated.").Severity = Note
		return
	}
	f.say("Make the handler idempotent, so that a repeat has no effect.").fix(scenario.Change{Path: g.Set.Path + ".handler.idempotent", Value: true})
}

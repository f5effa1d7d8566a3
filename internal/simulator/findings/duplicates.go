package findings

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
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
	if g.Set.Given("backoff") && len(g.Lease.Timeouts) > 0 {
		return g.Called("backoff"), g.Lease.Timeouts[0]
	}
	if owned, ok := g.Sharing.(engine.Owned); ok && owned.Membership != nil {
		return g.Called("ack_timeout"), owned.Membership.PollInterval
	}
	if len(g.Lease.Timeouts) == 0 {
		return g.Called("ack_timeout"), engine.Never
	}
	return g.Called("ack_timeout"), g.Lease.Timeouts[0]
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
		f := g.add(timeoutBelowHandler, "%s: the handler takes %s and %s is %s.", g.timedOut(engine.SlowHandler), takes, name, span(timeout))
		if g.RefusedAcks > 0 {
			f.say("%s came too late to count.", plural(g.RefusedAcks, "acknowledgement"))
		}
		g.lengthenLease(f, longest)
	}
	if g.Events[engine.Timeout][engine.LongBuffer] > 0 && !slow {
		f := g.add(timeoutInBuffer, "%s: %s (%s) runs while messages wait in a worker, which takes many at once (%s is %s) and needs up to %s for each.",
			g.timedOut(engine.LongBuffer), name, span(timeout), g.Called("prefetch"), amount(g.Prefetch), span(longest))
		if g.buffers() {
			f.say("Lower %s to %s.", g.Called("prefetch"), number(g.Concurrency)).mend(g.Change("prefetch", g.Concurrency))
		} else {
			g.lengthenLease(f, max(longest, timeout))
		}
	}
	if n := g.Events[engine.Abort][engine.FunctionTimeout]; n > 0 {
		batch := min(g.Prefetch, g.Copies)
		enough := roundUp(times(max(times(longest, batch), g.Function.Timeout), 2))
		g.add(functionTimedOut, "%s cut off by the function's %s of %s, with up to %s in a batch. All of a batch then comes back. Allow more time, or take smaller batches.",
			plural(n, "invocation")+agree(n, " was", " were"), g.Called("function_timeout"), span(g.Function.Timeout), messages(batch),
		).mend(g.fitFunction(enough, timeout)...)
	}
}

func (g *group) fitFunction(enough, lease engine.Time) []string {
	changes := []string{g.Change("function_timeout", settings.Span(min(enough, g.Set.Longest("function_timeout"))))}
	if enough >= lease {
		changes = append(changes, g.Change("ack_timeout", settings.Span(roundUp(times(enough, 2)))))
	}
	return changes
}

// lengthenLease advises a timeout with room to spare, or renewal where the broker has none so long.
func (g *group) lengthenLease(f finding, work engine.Time) {
	name, _ := g.timeout()
	enough := roundUp(times(work, 2))
	if most := g.Set.Longest("ack_timeout"); enough > most && most > work {
		enough = most
	}
	switch {
	case g.Lease.RenewRunning && work > g.Lease.MaxRenewal:
		f.say("Renewals stop after %s, so split the work.", span(g.Lease.MaxRenewal))
	case g.Set.Given("backoff"):
		f.say("Make its first step at least %s.", span(enough)).mend(g.Change("backoff", settings.Span(enough)))
	case enough > g.Set.Longest("ack_timeout") && g.can("extend"):
		f.say("It cannot be that long, so renew the lease (%s).", g.Called("extend")).mend(g.Change("extend", true))
	case g.can("extend"):
		f.say("Raise %s to %s, or renew the lease while the handler runs.", name, span(enough)).mend(g.Change("ack_timeout", settings.Span(enough)))
	default:
		f.say("Raise %s to %s.", name, span(enough)).mend(g.Change("ack_timeout", settings.Span(enough)))
	}
	if g.buffers() {
		f.say("It also runs while messages wait in a worker, so lower %s to %s.", g.Called("prefetch"), number(g.Concurrency))
		f.mend(g.Change("prefetch", g.Concurrency))
	}
}

// lostAcks says why work that was done came back, where no setting prevents it.
var lostAcks = [engine.Causes]string{
	engine.Crashed:    "a worker crashed after the work and before its acknowledgement",
	engine.Stalled:    "a worker stalled past its lease, and finished after the message had gone to another",
	engine.Rebalanced: "the messages changed hands before their progress was committed",
	engine.Restarted:  "the broker restarted before the acknowledgement reached it",
}

func (g *group) explainDuplicates() {
	for cause := range engine.Causes {
		repeats := g.repeats(cause)
		switch {
		case repeats == "" || cause == engine.NoCause || cause == engine.SlowHandler || cause == engine.LongBuffer:
		case cause == engine.Rewound:
			g.add(replayed, "%s because of the rewind.", repeats)
		case cause == engine.Batch:
			g.add(batchRetried, "%s: when one message fails, its whole batch comes back. Turn on %s, and list the failures in the response.",
				repeats, g.Called("partial_failures")).mend(g.Change("partial_failures", true))
		case lostAcks[cause] != "":
			g.adviseIdempotence(g.add(handledTwice, "%s: %s.", repeats, lostAcks[cause]))
		default:
			g.adviseIdempotence(g.add(handledTwice, "%s: they were handed out again before a success had been acknowledged.", repeats))
		}
	}
	if g.Revisits > 0 {
		g.explainRevisits()
	}
}

// explainRevisits covers a message that came twice as separate copies, which no broker calls a redelivery.
func (g *group) explainRevisits() {
	rerouted := slices.ContainsFunc(g.run.plan.Groups, func(other *broker.Group) bool {
		return slices.ContainsFunc(g.Bindings, func(b engine.Binding) bool { return b.Topic == other.Failure.DeadLetterTo })
	})
	again := "This group repeated its work " + plural(g.Revisits, "time")
	if !rerouted {
		g.adviseIdempotence(g.add(publishedTwice, "%s: a handler upstream ran again and published again, and here that is a new message.", again))
		return
	}
	f := g.add(retryFansOut, "%s: a failed message that is sent to the %s again reaches every %s bound to it. Route a retry only to the one that failed.",
		again, g.term("topic"), g.term("group"))
	if g.Handler.Idempotent {
		f.Severity = note
	}
}

func (g *group) adviseIdempotence(f finding) {
	if g.Handler.Idempotent {
		f.say("The handler is idempotent, so no effect was repeated.").Severity = note
		return
	}
	f.say("No setting closes that gap: make the handler idempotent.").mend(g.Set.Path + ".handler.idempotent=true")
}

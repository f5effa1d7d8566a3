package audit

import (
	"maps"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// skipReason says why a group cannot be tried, and reports it if that is a fault.
func (g *subject) skipReason() string {
	a := g.audit
	_, runs := a.baseline.firstRuns[g.Name]
	switch {
	case a.topology != nil && a.topology.Groups[g.index].Elsewhere:
		return "its settings are not in the file"
	case runs:
		return ""
	case g.calm().Copies == 0 && reads(a.whole.Groups[g.index].Bindings, a.deadLetterTopics):
		return "it takes only dead letters"
	case g.Function != nil && g.Function.Reserved == 0:
		g.add(neverRuns, trial{}, "With a reserved concurrency of 0, every invocation is throttled.").change(settings.ReservedConcurrency, 10)
		return "its function cannot run"
	case g.Workers == 0 && a.topology != nil:
		return "it is taken to have no workers"
	case g.Workers == 0:
		g.add(neverRuns, trial{}, "No worker reads it, so what it gets piles up.").change(settings.Workers, 1)
		return "it has no workers"
	case g.calm().Copies > 0:
		g.adopt(trial{run: a.baseline.Result}, isSerious)
		return "no message gets as far as its handler"
	case a.topology == nil:
		if !g.adopt(trial{run: a.baseline.Result}, isSerious) {
			g.add(topology.Unreached, trial{}, "No message of any producer reaches it.").adviseGroup("Check its topic and its filter against the producers.")
		}
	}
	return "no message reaches it"
}

func isSerious(f result.Finding) bool { return f.Severity == serious }

// goesRound says that the poison message keeps coming back by way of the dead letters.
func (g *subject) goesRound(t trial) bool { return t.fault == "poison" && t.Copies > g.calm().Copies+2 }

// deadLetters leaves out the messages that came back.
func (g *subject) deadLetters(t trial) int {
	if g.goesRound(t) {
		return 0
	}
	return max(t.DeadLettered-max(t.Copies-g.calm().Copies, 0), 0)
}

func (g *subject) judgePoison(t trial) {
	switch {
	case g.goesRound(t):
		g.add(endlessRetry, t, "A message that always fails is dead-lettered, comes back, and goes round without end.").
			advise(settings.DeadLetter, "Have the consumer count the rounds, as the x-death header does, and park the message after a few.")
	case t.HeldBy["exhausted"] > 0:
		f := g.add(exhausted, t, "A message that always fails has its %s, and then stays stored but is never offered again.", plural(g.Failure.MaxTries, "try"))
		if !f.change(settings.DeadLetter, true) {
			f.advise(settings.MaxDeliveries, "Subscribe to the consumer's MAX_DELIVERIES advisory, and copy what it names to a stream for dead letters.")
		}
	case t.Held > 0 && t.Failures > 1:
		k := noDeadLetters
		if g.Failure.DeadLetter || !g.canSet(settings.DeadLetter) {
			k = noLimit
		}
		f := g.add(k, t, "A message that always fails comes back again and again, and nothing sets it aside.")
		if t.Held > 1 {
			f.say("It holds up %s.", plural(t.Held-1, "other message"))
		}
		if g.adviseDeadLetters(f); f.Fix == "" {
			// No setting fixes it, so the consumer may well do so already.
			f.Severity = warning
			f.adviseGroup("Have the consumer limit its tries, and put the message elsewhere.")
		}
	case t.Held > 0:
		g.adopt(t, isSerious)
	}
	if company := t.Duplicates + max(t.DeadLettered-1, 0); g.isBatched() && !g.Function.Partial && company > 0 && !g.goesRound(t) {
		g.add(wholeBatch, t, "One failing message fails its whole batch, so the healthy ones in it run again and use up their tries.").change(settings.PartialFailures, true)
	}
}

func (g *subject) adviseDeadLetters(f *finding) {
	if !g.Failure.DeadLetter {
		f.change(settings.DeadLetter, true)
	}
	switch {
	case g.CannotCount.Text != "":
		f.apply(g.CannotCount)
	case g.Failure.MaxTries == engine.Unlimited:
		f.change(settings.MaxDeliveries, broker.AdvisedTries)
	}
	if at, ok := g.place(settings.HandoffDeadLetter); ok && at.Given {
		f.say("%s of %s covers only the hand-off, and never sees the handler fail.", at.Name, at.Of)
	}
	if at, ok := g.place(settings.AsyncDeadLetter); ok && at.Given {
		f.say("%s of %s covers only asynchronous invocations, and a queue's are not.", at.Name, at.Of)
	}
}

func (g *subject) judgeSlow(t trial) {
	switch {
	case g.isPolledFunction() && g.hasFunctionTimeout() && g.Function.Timeout >= g.lease():
		f := g.add(functionOutlasts, t, "The function may run for %s, and the queue hands a message out again after %s.", span(g.Function.Timeout), span(g.lease()))
		if t.Duplicates > 0 {
			f.say("With invocations of %s, messages were handled again %s.", span(g.slowTime()), plural(t.Duplicates, "time"))
		}
		if g.Function.Timeout > g.lease() {
			f.say("Lambda refuses to create such a mapping.")
		} else {
			f.say("That leaves no margin: if a slow invocation starts late, a second one takes the same message.")
		}
		factor, _ := scenario.ParseCount(g.audit.fact("lambda", "visibility_factor"))
		f.change(settings.AckTimeout, g.capped(g.Function.Timeout*time.Duration(max(factor, 2))))
		f.doubt(settings.FunctionTimeout)
	case t.Timeouts > 0 && t.Duplicates+t.DeadLettered+t.Held+t.Lost > 0 && g.lease() > 0 && !g.hasFunctionTimeout():
		f := g.add(shortLease, t, "If a handler takes %s, the broker stops waiting after %s: %s.", span(g.slowTime()), span(g.lease()), g.damage(t))
		// The lease of a message also runs while those fetched with it are handled.
		held := min(g.Prefetch, g.calm().Copies, 1000)
		if !f.change(settings.AckTimeout, g.capped(g.slowTime()*time.Duration(held+1))) {
			f.Severity = note
			f.adviseGroup("Have the consumer set a small " + g.Called(settings.Prefetch) + ", since the time runs while a message waits in its buffer.")
		}
	}
}

func (g *subject) capped(d time.Duration) scenario.Duration {
	return scenario.Duration(min(d, g.Set.Longest(settings.AckTimeout)))
}

// judgeRecovery looks at what stays behind once a fault has passed.
func (g *subject) judgeRecovery(t trial) {
	if t.Held > t.HeldBy["exhausted"] {
		g.adopt(t, isSerious)
	}
}

func (g *subject) judgeOutage(t trial) {
	g.judgeRecovery(t)
	givenUp := g.deadLetters(t) + t.HeldBy["exhausted"]
	if givenUp <= 0 || t.Failures == 0 {
		return
	}
	f := g.add(outageGivesUp, t, "In an outage of %s, %s given up on with nothing wrong in %s.", span(outageTime), were(givenUp), agree(givenUp, "it", "them"))
	if g.Failure.Response == engine.Silence && g.lease() >= time.Second {
		f.change(settings.MaxDeliveries, int(outageTime/g.lease())+2)
		return
	}
	f.advise(settings.MaxDeliveries, "Space the tries out if you can, and be ready to send such messages back after an outage.")
}

// judgeLosses explains each way in which a trial lost messages.
func (g *subject) judgeLosses(t trial) {
	during := map[string]string{
		"poison": "With one message that always fails", "slow": "If a handler takes " + span(g.slowTime()),
		"crash": "When the workers crash for " + span(crashTime), "outage": "In an outage of " + span(outageTime),
	}[t.fault]
	for _, cause := range slices.Sorted(maps.Keys(t.LostBy)) {
		lost := during + ", " + were(t.LostBy[cause]) + " lost"
		timedOut := cause == "expired" || cause == "retention"
		switch {
		case cause == "max-deliveries":
			g.adviseDeadLetters(g.add(noDeadLetters, t, "%s after %s.", lost, plural(g.Failure.MaxTries, "try")))
		case cause == "rejected", timedOut && t.fault == "poison" && t.Failures > 1 && !g.Failure.DeadLetter:
			g.adviseDeadLetters(g.add(noDeadLetters, t, "%s, having nowhere to go.", lost))
		case cause == "dead-letter-unrouted":
			g.add(unroutedLetters, t, "%s: dead letters go to %s, and nothing there takes them.", lost, g.audit.whole.Topics[g.Failure.DeadLetterTo].Name).
				adviseRoute("Bind a group to that topic, with a filter that matches.")
		case cause == "expired" && g.Store.TTL != engine.Never:
			g.add(expires, t, "%s: none may wait for more than %s.", lost, span(g.Store.TTL)).change(settings.DeadLetter, true)
		case cause == "retention":
			g.add(expires, t, "%s: retention removes a message whether or not it has been handled.", lost).
				advise(settings.Retention, "Keep messages for longer than the worst outage that you must ride out.")
		case cause == "overflow", cause == "trimmed":
			g.add(overflows, t, "%s to the limit on length.", lost).advise(settings.MaxLength, "Raise that limit above the worst backlog, or have the broker refuse publishes in its place.")
		case cause == "auto-ack":
			g.add(autoAck, t, "%s: the broker counts a message as done before its handler has succeeded.", lost).change(settings.Ack, "manual")
		case cause == "ephemeral":
			g.add(vanishes, t, "%s: the group goes with its last worker.", lost).change(settings.Ephemeral, false)
		default:
			g.adopt(t, func(f result.Finding) bool { return f.Severity != note })
		}
	}
}

// judgeSettings reports what the trials' small workload cannot show.
func (g *subject) judgeSettings() {
	if g.isPolledFunction() && g.Set.Given(settings.ReservedConcurrency) && g.Function.Reserved < g.Workers {
		g.add(topology.Throttled, trial{}, "Under a backlog the pollers receive more than a reserved concurrency of %d lets run, and each throttled receive uses up a try.",
			g.Function.Reserved).change(settings.Workers, max(g.Function.Reserved, 2))
	}
	if !slices.ContainsFunc(g.findings, func(f Finding) bool { return f.ID == functionOutlasts.ID }) {
		g.adopt(trial{run: g.audit.baseline.Result}, func(f result.Finding) bool { return f.ID == "setting-out-of-range" || f.ID == "unsupported-setting" })
	}
}

// damage lists what a trial did.
func (g *subject) damage(t trial) string {
	var parts []string
	if t.Duplicates > 0 {
		parts = append(parts, "work was repeated "+plural(t.Duplicates, "time"))
	}
	for i, n := range []int{g.deadLetters(t), t.Lost, t.Held} {
		if n > 0 {
			parts = append(parts, were(n)+[]string{" dead-lettered", " lost", " never acknowledged"}[i])
		}
	}
	return words.List(parts)
}

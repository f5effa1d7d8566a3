package audit

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// skipReason says why a group cannot be tried, and reports it if that is a fault.
func (g *subject) skipReason() string {
	a := g.audit
	_, runs := a.healthy.firstRuns[g.Name]
	switch {
	case a.topology != nil && a.topology.Groups[g.index].Elsewhere:
		return "its settings are not in the files"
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
		g.adopt(g.calmRun(), stopsMessages)
		return "no message gets as far as its handler"
	case a.topology == nil:
		if !g.adopt(g.calmRun(), stopsMessages) {
			g.add(topology.Unreached, trial{}, "No message of any producer reaches it.").adviseGroup("Check its topic and its filter against the producers.")
		}
	}
	return "no message reaches it"
}

func isSerious(f result.Finding) bool { return f.Severity == serious }

// stopsMessages leaves the refused settings to judgeSettings.
func stopsMessages(f result.Finding) bool { return isSerious(f) && !isRefusal(f) }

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
	case t.HeldBy["exhausted"] > 0 && g.Failure.DeadLetterWaits:
		g.add(keptLetters, t, "Nothing takes its dead letters, so they stay in this queue and count towards its length.").
			adviseRoute("Bind a group to its dead-letter topic, with a filter that matches.")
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
		g.adviseDeadLetters(f)
		if at, ok := g.place(settings.OnFailure); ok && g.audit.topology != nil && g.Failure.MaxTries == engine.Unlimited {
			// The client asks for the message again, whatever the queue has.
			if !strings.Contains(f.Fix, at.Name) {
				f.set(at, nil)
			}
			if f.Severity == note {
				f.Severity, f.Pos = warning, at.Pos
			}
		}
		if g.Failure.Counts == engine.CrashesOnly && g.audit.topology != nil {
			if f.Fix == "" {
				f.Severity = warning // the consumer may reject already
			}
			f.advise(settings.MaxDeliveries, g.CannotCount.Text)
		} else if f.Fix == "" {
			// No setting fixes it, so the consumer may well do so already.
			f.Severity = warning
			f.adviseGroup("Have the consumer limit its tries, and put the message elsewhere.")
		}
	case t.Held > 0:
		g.adopt(t, stopsMessages)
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
	f.policyFix = g.policyFix()
	if at, ok := g.place(settings.HandoffDeadLetter); ok && at.Given {
		f.say("%s of %s covers only the hand-off, and never sees the handler fail.", at.Name, at.Of)
	}
	if at, ok := g.place(settings.AsyncDeadLetter); ok && at.Given {
		f.say("%s of %s covers only asynchronous invocations, and a queue's are not.", at.Name, at.Of)
	}
}

// policyFix returns the policy that gives RabbitMQ's queues a place for dead letters, or "" if one would not do.
// Only one policy applies to a queue, so a new one suits only those that have none.
func (g *subject) policyFix() string {
	t := g.audit.topology
	if t == nil || !t.Groups[g.index].Unruled || g.Failure.DeadLetter || !g.canSet(settings.DeadLetter) {
		return ""
	}
	own := t.Groups[g.index]
	fix := "Add one policy for these " + own.Kind + " queues, with dead-letter-exchange set to an exchange that has a queue bound to it"
	switch {
	case own.Kind == "classic":
		fix += ", and have their consumers reject without requeue"
	case g.Failure.MaxTries == engine.Unlimited:
		fix += ", and delivery-limit to " + words.Count(broker.AdvisedTries-1)
	}
	return fix + "."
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
		f := g.add(shortLease, t, "A handler slower than %s is repeated, as the broker stops waiting then.", span(g.patience()))
		if g.slowTime() <= g.patience() {
			f.say("The messages that a worker fetches together share that time.")
		}
		f.say("With a handler of %s, %s.", span(g.slowTime()), g.damage(t))
		if g.audit.topology == nil && longestTime(g.Handler) > g.lease() {
			f.Severity = warning // the scenario's own handler is that slow
		}
		// The lease of a message also runs while those fetched with it are handled.
		held := min(g.Prefetch, g.calm().Copies, 1000)
		if !f.change(settings.AckTimeout, g.capped(g.slowTime()*time.Duration(held+1))) {
			f.adviseGroup("Have the consumer set a small " + g.Called(settings.Prefetch) + ", since the time runs while a message waits in its buffer.")
		}
	}
}

// patience is the longest that a handler may take on a message that it starts at once.
func (g *subject) patience() time.Duration {
	if g.Set.Has(settings.MaxExtension) && g.Set.Bool(settings.Extend) {
		return max(g.lease(), g.Set.Duration(settings.MaxExtension))
	}
	if g.lease() == 0 && g.Set.Has(settings.AckTimeout) { // a log has no leases, and evicts a slow worker instead
		return g.Set.Duration(settings.AckTimeout)
	}
	return g.lease()
}

func (g *subject) capped(d time.Duration) scenario.Duration {
	return scenario.Duration(min(d, g.Set.Longest(settings.AckTimeout)))
}

// judgeRecovery looks at what stays behind once a fault has passed.
func (g *subject) judgeRecovery(t trial) {
	if t.Held > t.HeldBy["exhausted"] {
		g.adopt(t, stopsMessages)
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
		"node": "When a node fails", "deploy": "In a deploy", "peak": "In a peak",
	}[t.fault]
	for _, cause := range slices.Sorted(maps.Keys(t.LostBy)) {
		lost := during + ", " + were(t.LostBy[cause]) + " lost"
		timedOut := cause == "expired" || cause == "retention"
		switch {
		case t.fault == "peak" && (timedOut || cause == "max-deliveries" || cause == "dead-letter-unrouted"): // judgePeak gives the threshold
		case cause == "max-deliveries":
			g.adviseDeadLetters(g.add(noDeadLetters, t, "%s after %s.", lost, plural(g.Failure.MaxTries, "try")))
		case cause == "rejected", timedOut && t.fault == "poison" && t.Failures > 1 && !g.Failure.DeadLetter && g.canSet(settings.DeadLetter):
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
			g.add(overflows, t, "A backlog above %s loses messages. %s.", g.Set.Text(settings.MaxLength), lost).advise(settings.MaxLength, "Raise that limit above the worst backlog, or have the broker refuse publishes in its place.")
		case cause == "auto-ack" && !g.Set.Has(settings.Ack):
			g.add(autoAck, t, "%s: the broker forgets a message as it hands it out.", lost).adviseGroup("Use a client that keeps a lease on it, or a broker with acknowledgements.")
		case cause == "auto-ack":
			g.add(autoAck, t, "%s: the broker counts a message as done before its handler has succeeded.", lost).change(settings.Ack, "manual")
		case cause == "ephemeral":
			g.add(vanishes, t, "%s: the group goes with its last worker.", lost).change(settings.Ephemeral, false)
		case t.fault != "node" && t.fault != "peak":
			g.adopt(t, func(f result.Finding) bool { return f.Severity != note && !findings.Lookup(f.ID).IsAboutSettings() })
		}
	}
}

// judgeReserve reports what the trials' small workload cannot show.
func (g *subject) judgeReserve() {
	if g.isPolledFunction() && g.Set.Given(settings.ReservedConcurrency) && g.Function.Reserved < g.Workers {
		const leastPollers = 2
		f := g.add(topology.Throttled, trial{}, "Under a backlog the pollers receive more than a reserved concurrency of %d lets run, and each throttled receive uses up a try.", g.Function.Reserved)
		if f.change(settings.Workers, max(g.Function.Reserved, leastPollers)); g.Function.Reserved < leastPollers {
			f.change(settings.ReservedConcurrency, leastPollers)
		}
	}
}

// judgeSettings reports the group's settings that the broker refuses or ignores.
func (g *subject) judgeSettings() {
	if t := g.audit.topology; t != nil && (t.Groups[g.index].Elsewhere || g.audit.refused[g.Name]) {
		return
	}
	// A timeout that is unknown stands at its default, which may conflict with another setting.
	lease, _ := g.place(settings.AckTimeout)
	if lease.Unknown || g.has(functionOutlasts) {
		return
	}
	told := g.findings
	for _, f := range g.calmRun().run.Findings {
		if isRefusal(f) || f.ID == findings.UnsupportedSetting.ID {
			// Each is about another setting, so none is a repeat of an earlier one.
			g.findings = nil
			if taken := g.take(trial{}, f); !isRefusal(f) && g.audit.topology != nil {
				taken.Severity = note // real files often spell out what does no harm
			}
			told = append(told, g.findings...)
		}
	}
	g.findings = told
}

func isRefusal(f result.Finding) bool { return isSerious(f) && findings.Lookup(f.ID).IsAboutSettings() }

// sharedRefusals returns the refused settings of topics and producers, which belong to no group.
func (a *Audit) sharedRefusals() (all []Finding) {
	for _, f := range a.healthy.findings[""] {
		if !isRefusal(f) {
			continue
		}
		at := a.whole.Pos("topics")
		if len(f.Changes) > 0 {
			at = a.whole.Pos(f.Changes[0].Path)
		}
		all = append(all, Finding{Pos: at, ID: f.ID, Severity: f.Severity, Text: f.Text, Guide: f.Guide, Mend: f.Mend})
	}
	return all
}

// damage lists what a trial did.
func (g *subject) damage(t trial) string {
	var parts []string
	if t.Duplicates > 0 {
		parts = append(parts, "work was repeated "+plural(t.Duplicates, "time"))
	}
	if t.Evictions > 0 {
		parts = append(parts, "a worker was evicted "+plural(t.Evictions, "time"))
	}
	for i, n := range []int{g.deadLetters(t), t.Lost, t.Held} {
		if n > 0 {
			parts = append(parts, were(n)+[]string{" dead-lettered", " lost", " never acknowledged"}[i])
		}
	}
	return words.List(parts)
}

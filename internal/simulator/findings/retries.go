package findings

import (
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about retries and dead letters.
var (
	retryLoop      = declare("retry-loop", Serious, "retries", "retry-loops", "A message came back without end")
	retryStorm     = declare("retry-storm", Serious, "retries", "retry-storms", "Retries overloaded the dependency")
	HealthyGivenUp = declare("healthy-dead-lettered", Serious, "dead-letters", "healthy-messages-in-the-dead-letter-queue", "Messages used up their tries through no fault of their own")
	throttled      = declare("throttled", Warning, "dead-letters", "healthy-messages-in-the-dead-letter-queue", "Lambda received messages that it had no room to run")
	deadLettered   = declare("dead-lettered", Note, "dead-letters", "what-the-limit-counts", "Failing messages were set aside")
	wrongHop       = declare("dead-letter-on-wrong-hop", Serious, "dead-letters", "which-hop-is-guarded", "The dead-letter queue guards the hand-off, not the handler")
	headOfLine     = declare("head-of-line-blocking", Serious, "ordering-and-keys", "head-of-line-blocking", "A failing message held up those behind it")
)

func isFailure(cause engine.Cause) bool { return cause >= engine.Failed && cause <= engine.Overload }

// loops says whether some message was still going round when the run or its retention ended.
func (g *group) loops() bool {
	outlived := g.MostTries >= engine.LoopTries && g.Events[engine.Lose][engine.Retention] > 0 && g.LooperCause == engine.Poison
	return g.Failure.MaxTries == engine.Unlimited && (g.Looping > 0 || outlived) && !g.repeatsBatch() && (g.HandlerCrashes == 0 || g.LooperCause != engine.Crashed)
}

// adviseLimit tells how to get a message that always fails out of the way.
func (g *group) adviseLimit(f finding) {
	switch {
	case g.CannotCount.Text != "":
		f.advise(g.CannotCount)
	case g.Failure.MaxTries == engine.Unlimited:
		how := " (" + g.Called(settings.MaxDeliveries) + ")"
		if how == " (max_deliveries)" {
			how = " in your own code"
		}
		f.say("Limit the tries to %d%s.", broker.AdvisedTries, how)
		f.fix(g.Change(settings.MaxDeliveries, broker.AdvisedTries))
	default:
		return
	}
	if !g.Failure.DeadLetter {
		f.say("Dead-letter what is given up on.").fix(g.Change(settings.DeadLetter, true))
	}
}

func (g *group) explainRetries() {
	if g.Blocked > 0 {
		f := g.add(headOfLine, "Message %d had held up %s behind it by the time it had failed %s: to keep order, nothing passes a message that is being retried.",
			g.Blocker, messages(g.Blocked), plural(g.BlockerTries, "time"))
		if g.loops() {
			g.adviseLimit(f)
		} else {
			f.Severity = Note
		}
	}
	if g.loops() {
		f := g.add(retryLoop, "Message %d came back %s, and nothing limits its tries (%s).", g.Looper, plural(g.MostTries, "time"), g.Called(settings.MaxDeliveries))
		if g.Unhandled > 0 && g.Blocked == 0 && g.CapReached {
			f.say("The retries fill %s (%s), so %s never ran.", g.Called(settings.MaxInFlight), number(g.inFlightCap()), plural(g.Unhandled, "other message"))
		} else if g.Unhandled > 0 && g.Blocked == 0 {
			f.say("The retries go first and fill the workers, so %s never ran.", plural(g.Unhandled, "other message"))
		}
		if isFailure(g.LooperCause) && g.Blocked == 0 {
			g.adviseLimit(f)
		}
	}
	if overloads := g.Events[engine.Fail][engine.Overload]; overloads > 0 {
		f := g.add(retryStorm, "%s of %s failed because the dependency takes only %s, and each failure came back as more load.",
			number(overloads), plural(g.result.Runs, "run"), g.Handler.Capacity)
		if g.result.Runs < 2*g.Copies {
			f.Severity = Warning
		}
		g.adviseBackoff(f, time.Second)
		if fit := int(g.Handler.Capacity.PerSecond() * g.meanRun() / float64(time.Second)); fit >= g.Concurrency && fit < g.handlers() {
			f.or().say("Run only %s, so that the calls stay within that rate.", plural(fit/g.Concurrency, "worker")).fix(g.Change(settings.Workers, fit/g.Concurrency))
		}
	}
}

// adviseBackoff spreads the tries out from a first wait.
func (g *group) adviseBackoff(f finding, first engine.Time) {
	policy := g.Failure.Backoff
	switch {
	case !g.can(settings.RetryDelay) || g.Key(settings.MaxDeliveries) != settings.MaxDeliveries:
		f.say("This broker cannot be told to wait between tries: pause the workers, or retry through a queue that delays.")
	case policy.Delay >= first && policy.Multiplier > 1 && policy.Jitter != "" && policy.Jitter != "none":
		f.say("The retries are spread out already; allow more of them, or lower the load.")
	default:
		f.say("Wait %s before a retry (%s), and twice as long each time, with jitter.", span(max(first, policy.Delay)), g.Called(settings.RetryDelay))
		f.fix(g.Change(settings.RetryDelay, max(first, policy.Delay)), g.Change(settings.RetryMultiplier, 2), g.Change(settings.RetryJitter, "equal"))
	}
}

func (g *group) explainHealthy() {
	fate := "given up on"
	if g.Failure.DeadLetter {
		fate = "dead-lettered"
	}
	limit, faulty := g.Called(settings.MaxDeliveries), g.Events[engine.DeadLetter][engine.Limit]+g.Events[engine.DeadLetter][engine.Rejected]
	for cause, n := range g.Healthy {
		if n == 0 {
			continue
		}
		faulty -= n
		f := g.add(HealthyGivenUp, "%s %s with nothing wrong in %s.", were(n), fate, agree(n, "it", "them"))
		switch engine.Cause(cause) {
		case engine.Outage, engine.Overload:
			if g.Failure.Response == engine.GiveUp {
				f.say("The dependency was failing, and the worker rejects a message at its first failure (on_failure).")
			} else {
				f.say("The dependency was failing, and the tries (%s is %s) were used up in as little as %s.", limit, amount(g.Failure.MaxTries), span(g.QuickestGiveUp))
			}
			g.adviseOutlasting(f, max(g.longestEvent(scenario.Outage), g.longestEvent(scenario.Degrade), time.Second))
		case engine.Throttled:
			g.explainThrottles(f)
		case engine.Batch:
			f.say("A failing message shared the batch, and every receive counts against %s.", limit)
			if g.Function != nil && !g.Function.Partial && g.Events[engine.Drop][engine.Batch] == 0 {
				f.say("Turn on %s.", g.Called(settings.PartialFailures)).fix(g.Change(settings.PartialFailures, true))
			} else {
				f.say("Lower %s to 1.", g.Called(settings.Prefetch)).fix(g.Change(settings.Prefetch, 1))
			}
		default:
			g.explainCutShort(f, engine.Cause(cause))
		}
	}
	if n := g.Events[engine.DeadLetter][engine.Expired]; n > 0 {
		g.add(Expired, "%s dead-lettered on expiry (%s).", were(n), g.ttlName()).Severity = Note
	}
	if n := g.Events[engine.DeadLetter][engine.Overflowed]; n > 0 {
		g.add(Overflowed, "%s dead-lettered unhandled, because the %s was at %s (%s).",
			were(n), g.term("group"), g.Called(settings.MaxLength), amount(g.Store.MaxLength)).Severity = Warning
	}
	if n := g.Events[engine.Drop][engine.Throttled]; n > 0 && g.Healthy[engine.Throttled] == 0 {
		g.explainThrottles(g.add(throttled, "%s throttled, and waited out %s.", plural(n, "delivery")+agree(n, " was", " were"), g.Called(settings.AckTimeout)))
	}
	const redrive = "Alert on that queue, and redrive it once the cause is fixed."
	switch wait := g.waitQueue(); {
	case faulty <= 0:
	case wait != nil:
		g.add(deadLettered, "%s sent a message to the wait queue %s, which returns it for another try. There is nothing to redrive.", plural(faulty, "failure"), wait.Name)
	case g.Failure.MaxTries == engine.Unlimited:
		g.add(deadLettered, "%s dead-lettered after failing. %s", were(faulty), redrive)
	default:
		g.add(deadLettered, "%s dead-lettered after failing (%s is %s). %s", were(faulty), limit, amount(g.Failure.MaxTries), redrive)
	}
}

// waitQueue returns the group in which this one's dead letters wait to expire and come back, or nil.
func (g *group) waitQueue() *broker.Group {
	reads := func(reader *broker.Group, topic int) bool {
		return slices.ContainsFunc(reader.Bindings, func(b engine.Binding) bool { return b.Topic == topic })
	}
	for _, other := range g.run.plan.Groups {
		if other.Workers == 0 && other.Store.TTL != engine.Never && reads(other, g.Failure.DeadLetterTo) && reads(g.Group, other.Failure.DeadLetterTo) {
			return other
		}
	}
	return nil
}

// adviseOutlasting makes a message's tries last longer than an outage.
func (g *group) adviseOutlasting(f finding, outage engine.Time) {
	const fewest, most = broker.AdvisedTries, 20 // tries
	tries, delay := g.Failure.MaxTries, g.Failure.Backoff.Delay
	allow := func(n int) {
		f.say("Allow %s (%s).", plural(n, "try"), g.Called(settings.MaxDeliveries)).fix(g.Change(settings.MaxDeliveries, n))
	}
	if tiers := g.Failure.Tiers; tiers != nil {
		longer := append(slices.Clone(tiers), roundUp(max(outage, 2*tiers[len(tiers)-1])))
		f.say("Add a retry tier of %s.", span(longer[len(tiers)])).fix(g.changeKey("retry.tiers", longer))
		if g.Failure.RepeatLastTier {
			allow(max(tries, len(longer)) + 1)
		}
		return
	}
	if delay > 0 && (tries == 1 || g.Failure.Response == engine.GiveUp) {
		f.say("The delay (%s, %s) is not applied on the way to a retry topic or the dead letters: it only spaces out the tries in this %s, and there was one.",
			g.Called(settings.RetryDelay), span(delay), g.term("group"))
	}
	if g.Failure.Response == engine.GiveUp {
		f.say("Retry a failure that may pass (on_failure).").fix(g.Change(settings.OnFailure, "retry"))
	}
	if g.Failure.Response == engine.Silence {
		delay = leaseOf(g.Group)
	}
	switch {
	case tries == engine.Unlimited:
	case delay > 0 && outage/delay < most && tries < most:
		allow(max(int(outage/delay)+2, tries+tries/2, fewest))
	default:
		if g.adviseBackoff(f, roundUp(outage/2)); tries < fewest && f.Candidates != nil {
			allow(fewest)
		}
	}
}

func (g *group) explainThrottles(f finding) {
	f.say("The pollers receive more than %s (%s) lets run, and each throttled receive counts against %s.",
		g.Called(settings.ReservedConcurrency), number(g.Function.Reserved), g.Called(settings.MaxDeliveries))
	// A mapping cannot be capped below two.
	pollers := max(g.Function.Reserved, 2)
	f.say("Cap the pollers at %s with %s, and reserve no less than that.", number(pollers), g.Called(settings.Workers))
	f.fix(g.Change(settings.Workers, pollers), g.Change(settings.ReservedConcurrency, pollers))
}

func (g *group) longestEvent(kind scenario.Fault) (longest engine.Time) {
	for _, e := range g.run.plan.Scenario.Events {
		if e.Kind == kind && e.Group == g.Name && e.For != nil && engine.Time(*e.For) != engine.Never {
			longest = max(longest, engine.Time(*e.For))
		}
	}
	return longest
}

func (g *group) explainWrongHop() {
	unguarded := g.Events[engine.Lose][engine.Limit] > 0 || g.loops()
	for _, key := range []settings.Key{settings.HandoffDeadLetter, settings.HandoffRetries} {
		if !g.Set.Given(key) || g.Failure.DeadLetter || !unguarded {
			continue
		}
		f := g.add(wrongHop, "%s on the %s covers only the hand-off to its target, which succeeded, so it never saw the handler's %s.",
			g.Set.Name(key), g.term("group"), plural(g.result.Failures, "failure"))
		f.say("To catch those, %s.", g.deadLetterStep()).fix(g.Change(settings.DeadLetter, true))
		if g.Failure.MaxTries == engine.Unlimited {
			f.change(g.Change(settings.MaxDeliveries, broker.AdvisedTries))
		}
		return
	}
}

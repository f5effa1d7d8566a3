package findings

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func isFailure(cause engine.Cause) bool { return cause >= engine.Failed && cause <= engine.Overload }

// loops says whether some message was still going round when the run or its retention ended.
func (g *group) loops() bool {
	outlived := g.MostTries >= engine.LoopTries && g.Events[engine.Lose][engine.Retention] > 0 && g.LooperCause == engine.Poison
	return g.Failure.MaxTries == engine.Unlimited && (g.Looping > 0 || outlived)
}

// adviseLimit tells how to get a message that always fails out of the way.
func (g *group) adviseLimit(f finding) {
	switch {
	case g.CannotCount.Text != "":
		f.heed(g.CannotCount)
	case g.Failure.MaxTries == engine.Unlimited:
		how := " (" + g.Called("max_deliveries") + ")"
		if how == " (max_deliveries)" {
			how = " in your own code"
		}
		f.say("Limit the tries%s, and dead-letter what reaches the limit.", how)
		f.mend(g.Change("max_deliveries", broker.AdvisedTries))
	default:
		return
	}
	if !g.Failure.DeadLetter {
		f.mend(g.Change("dead_letter", true))
	}
}

func (g *group) explainRetries() {
	if g.Blocked > 0 {
		f := g.add(headOfLine, "Message %d had held up %s behind it by the time it had failed %s: to keep order, nothing passes a message that is being retried.",
			g.Blocker, messages(g.Blocked), plural(g.BlockerTries, "time"))
		if g.loops() {
			g.adviseLimit(f)
		} else {
			f.Severity = note
		}
	}
	if g.loops() {
		f := g.add(retryLoop, "Message %d came back %s, and nothing limits its tries.", g.Looper, plural(g.MostTries, "time"))
		if g.Unhandled > 0 && g.Blocked == 0 && g.CapReached {
			f.say("The retries fill %s (%s), so %s never ran.", g.Called("max_in_flight"), number(g.inFlightCap()), plural(g.Unhandled, "other message"))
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
			f.Severity = warning
		}
		g.adviseBackoff(f, time.Second)
	}
}

// adviseBackoff spreads the tries out from a first wait.
func (g *group) adviseBackoff(f finding, first engine.Time) {
	policy := g.Failure.Backoff
	switch {
	case !g.can("retry_delay") || g.Key("max_deliveries") != "max_deliveries":
		f.say("This broker cannot be told to wait between tries: pause the workers, or retry through a queue that delays.")
	case policy.Delay >= first && policy.Multiplier > 1 && policy.Jitter != "" && policy.Jitter != "none":
		f.say("The retries are spread out already; allow more of them, or lower the load.")
	default:
		f.say("Wait between tries (%s), longer each time, with jitter.", g.Called("retry_delay"))
		f.mend(g.Change("retry_delay", settings.Span(max(first, policy.Delay))), g.Change("retry_multiplier", 2), g.Change("retry_jitter", "equal"))
	}
}

func (g *group) explainHealthy() {
	fate := "given up on"
	if g.Failure.DeadLetter {
		fate = "dead-lettered"
	}
	limit, faulty := g.Called("max_deliveries"), g.Events[engine.DeadLetter][engine.Limit]+g.Events[engine.DeadLetter][engine.Rejected]
	for cause, n := range g.Healthy {
		if n == 0 {
			continue
		}
		faulty -= n
		f := g.add(healthyGivenUp, "%s %s with nothing wrong in %s.", were(n), fate, agree(n, "it", "them"))
		switch engine.Cause(cause) {
		case engine.Outage, engine.Overload:
			f.say("The dependency was failing, and the tries were used up in as little as %s.", span(g.QuickestGiveUp))
			if g.Failure.Response == engine.GiveUp {
				f.say("Retry a failure that may pass.").mend(g.Change("on_failure", "retry"))
			}
			g.adviseBackoff(f, roundUp(max(g.longestOutage()/2, time.Second)))
		case engine.Throttled:
			g.explainThrottles(f)
		case engine.Batch:
			f.say("A failing message shared the batch, and every receive counts against %s.", limit)
			if g.Function != nil && !g.Function.Partial && g.Events[engine.Drop][engine.Batch] == 0 {
				f.say("Turn on %s.", g.Called("partial_failures")).mend(g.Change("partial_failures", true))
			} else {
				f.say("Lower %s to 1.", g.Called("prefetch")).mend(g.Change("prefetch", 1))
			}
		default:
			f.say("A delivery that times out or is cut short counts against %s just as a failure does.", limit)
		}
	}
	if n := g.Events[engine.DeadLetter][engine.Expired]; n > 0 {
		g.add(expired, "%s dead-lettered on expiry (%s).", were(n), g.ttlName()).Severity = note
	}
	if n := g.Events[engine.DeadLetter][engine.Overflowed]; n > 0 {
		g.add(overflowed, "%s dead-lettered unhandled, because the %s was at %s (%s).",
			were(n), g.term("group"), g.Called("max_length"), amount(g.Store.MaxLength)).Severity = warning
	}
	if n := g.Events[engine.Drop][engine.Throttled]; n > 0 && g.Healthy[engine.Throttled] == 0 {
		g.explainThrottles(g.add(throttled, "%s throttled, and waited out %s.", plural(n, "delivery")+agree(n, " was", " were"), g.Called("ack_timeout")))
	}
	if faulty > 0 {
		g.add(deadLettered, "%s dead-lettered after failing. Alert on that queue, and redrive it once the cause is mended.", were(faulty))
	}
}

func (g *group) explainThrottles(f finding) {
	f.say("The pollers receive more than %s (%s) lets run, and each throttled receive counts against %s.",
		g.Called("reserved_concurrency"), number(g.Function.Reserved), g.Called("max_deliveries"))
	// A mapping cannot be capped below two.
	pollers := max(g.Function.Reserved, 2)
	f.say("Cap them with %s, and reserve no less than that.", g.Called("workers"))
	f.mend(g.Change("workers", pollers), g.Change("reserved_concurrency", pollers))
}

func (g *group) longestOutage() (longest engine.Time) {
	for _, e := range g.run.plan.Scenario.Events {
		if e.Kind == "outage" && e.Group == g.Name && e.For != nil && engine.Time(*e.For) != engine.Never {
			longest = max(longest, engine.Time(*e.For))
		}
	}
	return longest
}

func (g *group) explainWrongHop() {
	unguarded := g.Events[engine.Lose][engine.Limit] > 0 || g.loops()
	for _, key := range []settings.Key{"handoff_dead_letter", "handoff_retries"} {
		if !g.Set.Given(key) || g.Failure.DeadLetter || !unguarded {
			continue
		}
		f := g.add(wrongHop, "%s on the %s covers only the hand-off to its target, which succeeded, so it never saw the handler's %s.",
			g.Set.Name(key), g.term("group"), plural(g.result.Failures, "failure"))
		f.say("To catch those, %s.", g.deadLetterStep()).mend(g.Change("dead_letter", true))
		if g.Failure.MaxTries == engine.Unlimited {
			f.mend(g.Change("max_deliveries", broker.AdvisedTries))
		}
		return
	}
}

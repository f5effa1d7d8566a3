package findings

import (
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// The findings about messages that were handled late.
var (
	longWait = declare("long-wait", Warning, "capacity", "why-waits-explode", "Messages waited far longer than their handler takes")
	hoarded  = declare("prefetch-hoarding", Warning, "backpressure-and-lag", "prefetch", "A message waited in a busy worker while another worker was idle")
)

// alsoExplainWaits lists the findings that may stand in for longWait, so a fix of that must not bring one.
var alsoExplainWaits = []*Kind{backlogNeverDrains, hoarded, headOfLine, rebalancePause, TimeoutBelowHandler, timeoutInBuffer, throttled, deployStoppedGroup}

// worrying is the wait from which a finding is a warning, unless the scenario asked for the wait.
const worrying = 30 * time.Second

// isLong says whether a wait is far above the time that the work takes, and long enough to notice.
func isLong(wait, work engine.Time) bool {
	return wait >= 10*time.Second && wait/10 >= work || wait >= time.Second && wait/100 >= work
}

// has says whether the group already has a finding of one of these kinds.
func (g *group) has(kinds ...*Kind) bool {
	return slices.ContainsFunc(g.run.found[g.first:], func(f finding) bool { return slices.Contains(kinds, Lookup(f.ID)) })
}

// explainWaits runs last, so that it can keep quiet where another finding has named the same cause.
func (g *group) explainWaits() {
	if g.Finished == 0 {
		return
	}
	if w := g.Waits.Hoarded; isLong(w.Length, g.Waits.HoardedWork) && g.Prefetch > g.Concurrency && !g.isUnstored() && !g.isOwned() {
		f := g.add(hoarded, "Message %d waited %s in a busy worker's buffer while another worker was idle: each worker reserves messages ahead (%s is %s).",
			w.Message, span(w.Length), g.Called(settings.Prefetch), amount(g.Prefetch))
		f.say("Lower %s to %s.", g.Called(settings.Prefetch), number(g.Concurrency)).fix(g.Change(settings.Prefetch, g.Concurrency))
		if 2*w.Length >= g.Waits.Whole.Length {
			return
		}
	}
	w, afterStart := g.Waits.First, false
	if g.Waits.Whole.Length/2 > w.Length {
		w, afterStart = g.Waits.Whole, true
	}
	longest := max(w.Length, g.Waits.Whole.Length)
	if !isLong(longest, engine.Time(g.meanRun())) {
		return
	}
	add := func(severity, format string, args ...any) finding {
		f := g.add(longWait, "Waits reached %s, where the handler takes %s on average.", span(longest), span(engine.Time(g.meanRun())))
		if f.say(format, args...).Severity = severity; longest < worrying {
			f.Severity = Note
		}
		f.said = ""
		return f
	}
	half := w.Length / 2
	switch event, lasted := g.longestInterruption(w); {
	case g.explainClusterWait(w, add):
	case w.Stored-w.Published >= half:
		add(Note, "Message %d spent most of that on its way here, before another group gave it up (dead_letter).", w.Message)
	case !afterStart && w.Delay >= half:
		add(Note, "The broker was asked to hold message %d back for %s (%s).", w.Message, span(w.Delay), g.delayName())
	case g.JoinAt-w.Published >= half:
		add(Note, "The %s was created only at %s (join_at), and then read what was stored.", g.term("group"), span(g.JoinAt))
	case g.has(rebalancePause) && (g.Paused >= half || g.SessionsExpired > 0 && w.Length/4 <= g.session()):
	case g.has(slowScaling...) && !afterStart, g.has(deployStoppedGroup) && g.Scaling.DeployPaused+g.Scaling.DeployDowntime >= half:
	case g.Lifecycle.Static && g.Events.Of(engine.DeployStart) > 0 && g.Lifecycle.Startup >= half:
		add(Note, "With static membership, a worker's partitions have no reader while it restarts (startup is %s).", span(g.Lifecycle.Startup))
	case !afterStart && g.gainedPartitions() && g.MetadataRefresh >= half && w.Tries == 1:
		add(Note, "The group learns of new partitions only when it refreshes its metadata (%s is %s).", g.Called(settings.MetadataRefresh), span(g.MetadataRefresh))
	case lasted >= half:
		add(Note, "Message %d waited out the %s event at %s, for %s.", w.Message, event.Kind, span(engine.Time(event.At)), span(lasted))
	case w.Tries > 1 && (afterStart || g.leaseExplains(w)):
		if !g.has(TimeoutBelowHandler, timeoutInBuffer, throttled, headOfLine) {
			g.explainLateRetry(w, add)
		}
	case g.has(backlogNeverDrains), g.has(headOfLine) && g.blockingTime() >= half:
	default:
		g.explainQueueing(w, add)
	}
}

func (g *group) delayName() string {
	if g.Store.Delay > 0 {
		return g.Called(settings.QueueDelay)
	}
	return g.Called(settings.Delay)
}

func (g *group) session() engine.Time {
	if owned, ok := g.Sharing.(engine.Owned); ok && owned.Membership != nil {
		return owned.Membership.Session
	}
	return 0
}

// leaseExplains is true if the leases that ran out on a message make up half of its wait.
func (g *group) leaseExplains(w engine.Wait) bool {
	lease := leaseOf(g.Group)
	return lease != engine.Never && !g.Lease.EndsWithConnection && times(lease, w.Tries-1) >= w.Length/2
}

// blockingTime is about how long the most retried message held up those behind it.
func (g *group) blockingTime() engine.Time {
	pause := max(g.Failure.Backoff.Delay, min(g.Failure.Backoff.Max, engine.Horizon)/2)
	if g.Failure.Response == engine.Silence {
		pause = min(leaseOf(g.Group), engine.Horizon)
	}
	return times(pause+g.LongestRun, g.BlockerTries)
}

// longestInterruption returns the event that kept the group from its work for the largest part of a wait.
func (g *group) longestInterruption(w engine.Wait) (found scenario.Event, longest engine.Time) {
	from, to := w.Published, w.Published+w.Length
	for _, e := range g.run.plan.Scenario.Events {
		start, end := engine.Time(e.At), to
		if e.For != nil {
			end = min(to, start+engine.Time(*e.For))
		}
		switch {
		case e.Kind == scenario.Deploy, e.Group != g.Name && e.Group != "", e.Group == "" && e.For == nil:
			continue
		case e.Kind == scenario.Scale && e.To > 0 && g.Workers == 0, e.Kind == scenario.Rewind, e.Kind == scenario.Redrive:
			start, end = from, min(to, start) // the message waited for the event
		case e.Kind == scenario.Scale && e.To >= g.Workers, e.Worker > 0 && e.For == nil && w.Tries > 1:
			continue
		}
		if lasted := end - max(from, start); lasted > longest {
			found, longest = e, lasted
		}
	}
	return found, longest
}

type addWait func(severity, format string, args ...any) finding

func (g *group) explainLateRetry(w engine.Wait, add addWait) {
	name, lease := g.timeout()
	tried := plural(w.Tries, "try")
	failed := isFailure(w.Returned) || w.Returned == engine.Batch
	// A message that failed last may have lost most of its time to an earlier crash or stall.
	interrupted := g.Events[engine.Timeout][engine.Crashed]+g.Events[engine.Timeout][engine.Stalled]+g.Events[engine.Timeout][engine.LongBuffer] > 0
	switch {
	case interrupted && lease <= w.Length && g.leaseExplains(w) && g.Failure.Response != engine.Silence:
		add(Note, "Message %d was in a worker that stopped answering, and came back only when %s (%s) ran out.", w.Message, name, span(lease))
	case failed && g.Failure.Tiers != nil:
		add(Note, "Message %d needed %s, and waited in a retry tier after each failure (retry.tiers starts at %s).", w.Message, tried, span(g.Failure.Tiers[0]))
	case failed && g.Failure.Response == engine.Nack && g.Failure.Backoff.Delay > 0:
		add(Note, "Message %d needed %s, with a pause after each failure (%s is %s).", w.Message, tried, g.Called(settings.RetryDelay), span(g.Failure.Backoff.Delay))
	case failed && len(g.Failure.Backoff.Steps) > 0:
		add(Note, "Message %d needed %s, and the retry schedule pauses for %s after the first failure.", w.Message, tried, span(g.Failure.Backoff.Steps[0]))
	case failed && g.Failure.Response == engine.Nack || lease == engine.Never:
		add(Note, "Message %d needed %s (%s is %s).", w.Message, tried, g.Called(settings.MaxDeliveries), amount(g.Failure.MaxTries))
	case failed:
		add(Note, "Message %d needed %s, and after each failure it came back only when %s (%s) ran out.", w.Message, tried, name, span(lease))
	default:
		add(Note, "Message %d was in a worker that stopped answering (%s), and came back only when %s (%s) ran out.", w.Message, w.Returned, name, span(lease))
	}
}

// explainQueueing covers a message that waited its turn.
func (g *group) explainQueueing(w engine.Wait, add addWait) {
	handlers := max(g.handlers(), 1)
	capacity := plural(handlers, "handler") + " (" + g.bottleneck() + ") can finish " + words.Round(float64(handlers)/max(g.meanRun(), 1)*float64(time.Second)) + " a second"
	// Even if every run had come before this message, the handlers would have reached it sooner.
	tooLittleWork := g.WorkTime < float64(w.Length)/2
	switch {
	case tooLittleWork && g.result.Deliveries > g.Copies:
		name, lease := g.timeout()
		if delay := g.Failure.Backoff.Delay; delay > 0 && !g.leaseExplains(engine.Wait{Length: w.Length, Tries: 2}) || lease > w.Length*2 {
			name, lease = g.Called(settings.RetryDelay), delay
		}
		add(Note, "Message %d was held up behind messages that were waiting for another try (%s is %s).", w.Message, name, span(lease))
	case tooLittleWork && g.Lifecycle.Startup > 0:
		add(Note, "No worker was ready for message %d, though there was little other work (startup is %s).", w.Message, span(g.Lifecycle.Startup))
	case tooLittleWork:
		add(Note, "No worker was ready for message %d, though there was little other work (%s is %s at the start).", w.Message, g.workersName(), number(g.Workers))
	case g.Function != nil && g.Function.Every > 0 && len(g.result.Workers) < handlers:
		add(Warning, "Lambda starts with %s and adds one every %s, so the backlog built up before it had scaled out. A larger %s takes more at once.",
			plural(g.Function.First, "poller"), span(g.Function.Every), g.Called(settings.Prefetch))
	case g.LastArrival-g.FirstArrival < w.Length/10:
		add(Note, "The messages came in one burst, and %s.", capacity)
	default:
		f := add(Warning, "A peak in the traffic outran the workers: %s.", capacity)
		if slices.ContainsFunc(g.run.plan.Engine.Producers, func(p engine.ProducerPlan) bool { return p.Priority > 0 }) {
			f.say("Messages of a higher priority (%s) went first.", g.Called(settings.Priorities))
		}
		if f.Severity != Note {
			g.adviseCapacity(f, handlers+1, 2*handlers)
		}
	}
}

// bottleneck names the setting that bounds how many handlers run at once.
func (g *group) bottleneck() string {
	handlers := g.handlers()
	switch lanes, noun := g.lanes(); {
	case g.Single.Text != "":
		return g.Single.Text
	case handlers == g.inFlightCap():
		return g.Called(settings.MaxInFlight) + " is " + number(handlers)
	case g.Function != nil && handlers == g.Function.Reserved:
		return g.Called(settings.ReservedConcurrency) + " is " + number(handlers)
	case handlers == lanes && lanes < g.Workers*g.Concurrency:
		return "one for each " + noun
	case g.Autoscale != nil:
		return "the autoscaler reached " + plural(g.result.PeakWorkers, "worker") + " with autoscale.target at " + words.Round(g.Autoscale.Target)
	case g.Prefetch < g.Concurrency:
		return g.Called(settings.Prefetch) + " is " + number(g.Prefetch)
	}
	return g.workersName() + " is " + number(max(g.online, g.Workers))
}

func (g *group) workersName() string {
	if g.Function == nil {
		return settings.Workers.String() // the only other name for it is Lambda's
	}
	return g.Called(settings.Workers)
}

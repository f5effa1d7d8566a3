package findings

import (
	"math"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// The findings about a backlog.
var (
	ExhaustedStored    = declare("exhausted-still-stored", Serious, "dead-letters", "without-a-dead-letter-queue", "Messages out of tries stay stored and are offered no more")
	neverRedelivered   = declare("never-redelivered", Serious, "retries", "timeouts-and-renewal", "Unacknowledged messages have no timeout to bring them back")
	orphanedGroup      = declare("orphaned-group", Serious, "durability-and-replay", "orphaned-groups", "A group with no worker piled up messages")
	backlogNeverDrains = declare("backlog-never-drains", Serious, "backpressure-and-lag", "a-backlog-that-never-drains", "Messages arrive faster than they can be handled")
	backlogLeft        = declare("backlog-left", Note, "backpressure-and-lag", "a-backlog-that-never-drains", "The run ended with work in hand")
)

// explainHeld covers what is left at the end and will not move by itself.
func (g *group) explainHeld() {
	held, settled := g.result.HeldBy, g.run.Stop == engine.Settled
	if n := held["exhausted"]; n > 0 {
		f := g.add(ExhaustedStored, "%s used up %s (%s). %s, no worker is offered %s again, and the %s shows nothing to do.", messages(n),
			plural(g.Failure.MaxTries, "try"), g.Called(settings.MaxDeliveries), agree(n, "It stays stored", "They stay stored"), agree(n, "it", "them"), g.term("group"))
		f.say("Move them to dead letters with code of your own.").fix(g.Change(settings.DeadLetter, true))
	}
	if n := held["in-flight"]; n > 0 && settled {
		f := g.add(neverRedelivered, "%s handed out and never acknowledged, and nothing brings %s back.", were(n), agree(n, "it", "them"))
		if _, timeout := g.timeout(); timeout == engine.Never && g.can(settings.AckTimeout) && !g.Lease.AutoAck {
			enough := roundUp(max(times(g.LongestRun, 2*min(g.Prefetch, g.Copies)), 30*time.Second))
			f.say("There is no %s.", g.Called(settings.AckTimeout))
			f.say("Set %s to %s, so that another worker takes over.", g.Called(settings.AckTimeout), span(enough)).fix(g.Change(settings.AckTimeout, enough))
			if g.Events[engine.Fail][engine.Poison] > 0 {
				g.adviseLimit(f)
			}
		}
	}
	if n := held["uncommitted"]; n > 0 && settled {
		g.add(failureSkipped, "%s passed over after a failure. The next commit will cover %s, and only a restart before that brings %[2]s back.",
			were(n), agree(n, "it", "them")).say("Retry a failure in place (on_failure).").fix(g.Change(settings.OnFailure, "retry"))
	}
}

func (g *group) explainBacklog() {
	const noticeable = 5 // messages that wait
	waiting := g.result.HeldBy["waiting"]
	switch load := g.load(); {
	case g.online == 0 && g.Autoscale == nil && waiting+g.Events[engine.Lose][engine.Retention] > 0 && !g.holdsDeadLetters():
		g.explainOrphan(waiting)
	case g.loops() || g.holdsDeadLetters() || g.has(slowScaling...):
	case g.online > 0 && load > 1.02*float64(g.handlers()) && g.BacklogAtLastArrival > g.handlers()+noticeable:
		g.explainOverload(load)
	case waiting > 0 && g.run.Stop == engine.Settled && g.result.HeldBy["in-flight"] == 0:
		g.add(backlogNeverDrains, "%s left waiting, with no worker able to take %s (%s).", were(waiting), agree(waiting, "it", "them"), g.whyNoWorker())
	case g.run.Stop == engine.ReachedUntil && g.result.Held > g.result.HeldBy["exhausted"]:
		n := g.result.Held - g.result.HeldBy["exhausted"]
		g.add(backlogLeft, "The backlog had not drained when the run ended at %s: %s still held.", span(g.run.EndedAt), were(n))
	}
}

func (g *group) whyNoWorker() string {
	for _, e := range g.run.plan.Scenario.Events {
		if e.Group == g.Name && e.For == nil && (e.Kind == scenario.Stall || e.Kind == scenario.Crash) {
			return "the " + string(e.Kind) + " at " + span(engine.Time(e.At)) + " never ends"
		}
	}
	return g.bottleneck()
}

// holdsDeadLetters is true of a group that is there to wait, and not to be read.
func (g *group) holdsDeadLetters() bool {
	if g.Set.Text(settings.Workers) != "0" || g.Autoscale != nil {
		return false
	}
	return g.Failure.DeadLetterTo >= 0 && g.Store.DeadLetterDrops || slices.ContainsFunc(g.run.plan.Groups, func(other *broker.Group) bool {
		return other.Failure.DeadLetterTo == g.Bindings[0].Topic
	})
}

func (g *group) explainOrphan(waiting int) {
	isCursor := g.Topic.Log != nil && g.Topic.Log.Keep == engine.KeepAll
	f := g.add(orphanedGroup, "This %s has no worker.", g.term("group"))
	if waiting > 0 && isCursor {
		f.say("It is %s behind.", messages(waiting))
	} else if waiting > 0 {
		f.say("The broker keeps %s for it, and more pile up while producers publish.", messages(waiting))
	}
	if n := g.Events[engine.Lose][engine.Retention]; n > 0 {
		f.say("%s removed unread by %s.", were(n), g.Called(settings.Retention))
	}
	if isCursor {
		f.say("It is only a cursor, so it costs no storage, but retention does not wait for it.").Severity = Warning
		return
	}
	if !g.can(settings.Ephemeral) || g.Ephemeral {
		f.say("Give it a worker, or delete it.")
		return
	}
	f.say("Give it a worker, or delete it.").say("If it is a temporary reader, make it ephemeral (%s) so that it goes with its last worker.", g.Called(settings.Ephemeral)).fix(g.Change(settings.Ephemeral, true))
}

// load is how many handlers it would take to keep up while messages arrive.
func (g *group) load() float64 {
	if g.Finished == 0 || g.LastArrival == g.FirstArrival {
		return 0
	}
	return float64(g.Copies-1) * g.meanRun() / float64(g.LastArrival-g.FirstArrival)
}

func (g *group) meanRun() float64 { return g.WorkTime / float64(g.Finished) }

// lanes is how many messages order lets run at once, and what sets that.
func (g *group) lanes() (n int, noun string) {
	switch sharing := g.Sharing.(type) {
	case engine.Owned:
		if sharing.Assign != nil {
			return len(g.Lanes), "partition"
		}
		return max(g.run.Keys, 1), g.term("key")
	case engine.Competing:
		if sharing.KeyLock == engine.BatchPerKey || sharing.KeyLock == engine.OnePerKey && g.run.Keys > 0 {
			return max(g.run.Keys, 1), g.term("key")
		}
	}
	return engine.Unlimited, ""
}

func (g *group) inFlightCap() int {
	switch sharing := g.Sharing.(type) {
	case engine.Owned:
		return sharing.MaxInFlight
	case engine.Competing:
		return sharing.MaxInFlight
	}
	return engine.Unlimited
}

// handlers is how many could be at work at once.
func (g *group) handlers() int {
	each, workers := min(g.Concurrency, g.Prefetch), max(g.online, g.Workers)
	if g.Autoscale != nil {
		workers = g.result.PeakWorkers
	}
	if transient, ok := g.Sharing.(engine.Transient); g.Single.Text != "" {
		workers = 1
	} else if ok && transient.ToEach {
		return workers * each
	}
	lanes, _ := g.lanes()
	if owned, ok := g.Sharing.(engine.Owned); ok && !owned.InOrder {
		lanes = min(lanes*each, engine.Unlimited)
	}
	if g.Function != nil {
		workers = min(workers, g.Function.Reserved)
	}
	return min(workers*each, lanes, g.inFlightCap())
}

// sheds says whether a bound took messages off the backlog.
func (g *group) sheds() bool {
	return g.Refusals > 0 || slices.ContainsFunc([]engine.Cause{engine.Expired, engine.Overflowed, engine.Trimmed, engine.SlowConsumer}, func(c engine.Cause) bool {
		return g.Events[engine.Lose][c]+g.Events[engine.DeadLetter][c] > 0
	})
}

func (g *group) explainOverload(load float64) {
	handlers, second := g.handlers(), float64(time.Second)
	growth := "The backlog grows for as long as producers publish, to " + messages(g.BacklogAtLastArrival) + " here"
	if g.sheds() {
		growth = "The workers cannot keep up, and only what is dropped holds the backlog at " + messages(g.BacklogAtLastArrival)
	}
	f := g.add(backlogNeverDrains, "%s: %s arrive each second, and %s (%s) can finish %s.",
		growth, words.Round(load/g.meanRun()*second), plural(handlers, "handler"), g.bottleneck(), words.Round(float64(handlers)/g.meanRun()*second))
	if g.result.Held == 0 {
		f.say("It drained only because they stopped.").Severity = Warning
	}
	g.adviseCapacity(f, int(min(math.Ceil(load), scenario.MaxWorkers+1)), int(min(math.Ceil(load*headroom), scenario.MaxWorkers)))
}

// adviseCapacity lifts whatever keeps the group from running the wanted number of handlers at once.
// It says so if even the least that would do is beyond a limit.
func (g *group) adviseCapacity(f finding, least, wanted int) {
	lanes, noun := g.lanes()
	if transient, _ := g.Sharing.(engine.Transient); transient.ToEach {
		f.say("Every worker gets every message, so more of them cannot help.")
		f.say("Run %s in each worker.", plural(wanted, "handler")).fix(g.Change(settings.Concurrency, wanted))
		return
	}
	if g.Function != nil {
		limit := g.Set.Count(settings.AccountConcurrency)
		if wanted = min(wanted, limit); least > limit {
			f.say("Lambda's limit is %s invocations at once, and that is not enough: it would take %s. Make the handler faster, or ask AWS for a higher quota and split the queue.",
				number(limit), number(least))
			return
		}
	}
	switch {
	case g.Single.Text != "":
		f.change(g.Single.Changes...)
	case noun == "partition" && g.run.Keys > 0 && g.run.Keys < least && g.run.Keys <= lanes:
		f.say("There %s only %s, and each is handled in order, so more workers cannot help: use finer keys.", agree(g.run.Keys, "is", "are"), plural(g.run.Keys, "key"))
		return
	case lanes < least && noun != "partition":
		f.say("Each %s is handled in order and there %s only %s, so more workers cannot help: use finer keys.", noun, agree(lanes, "is", "are"), number(lanes))
		return
	case lanes < wanted && noun == "partition":
		f.say("A partition has one reader, so give the topic %s.", plural(wanted, "partition")).fix(g.Change(settings.Partitions, wanted))
	}
	if g.inFlightCap() < wanted {
		f.say("Raise %s, which caps the whole group at %s, to %s.", g.Called(settings.MaxInFlight), number(g.inFlightCap()), number(roomFor(wanted)))
		f.fix(g.Change(settings.MaxInFlight, roomFor(wanted)))
	}
	if g.Function != nil && g.Function.Reserved < wanted {
		f.say("Raise %s to %s.", g.Called(settings.ReservedConcurrency), number(wanted)).fix(g.Change(settings.ReservedConcurrency, wanted))
	}
	if g.Prefetch < g.Concurrency {
		f.say("Raise %s to %s, so that no handler is idle.", g.Called(settings.Prefetch), number(g.Concurrency)).fix(g.Change(settings.Prefetch, g.Concurrency))
	}
	if workers := (wanted + g.Concurrency - 1) / g.Concurrency; g.Autoscale != nil {
		g.adviseMinimum(f, workers)
	} else if workers > g.Workers {
		f.say("Run %s.", plural(workers, "worker")).fix(g.Change(settings.Workers, workers))
	}
}

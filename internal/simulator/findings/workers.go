package findings

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about workers and order.
var (
	idleWorkers    = declare("idle-workers", Warning, "scaling-and-rebalancing", "idle-workers", "Workers never got a message")
	hotPartition   = declare("hot-partition", Warning, "ordering-and-keys", "hot-partitions", "One partition or key owner took far more than its share")
	evicted        = declare("evicted", Warning, "scaling-and-rebalancing", "rebalances-that-do-not-end", "A live worker was removed from its group for being slow")
	rebalancePause = declare("rebalance-pause", Warning, "scaling-and-rebalancing", "rebalancing", "Partitions stood still while the group's members changed")
	outOfOrder     = declare("out-of-order", Warning, "ordering-and-keys", "what-breaks-order", "Messages of one key succeeded out of order")
)

func (g *group) explainWorkers() {
	if g.result.IdleWorkers > 0 && g.result.Deliveries > 0 && g.Autoscale == nil {
		g.explainIdle()
	}
	g.explainHotPartition()
	g.explainRebalances()
}

func (g *group) explainIdle() {
	workers, idle := len(g.result.Workers), g.result.IdleWorkers
	f := g.add(idleWorkers, "%s of %s never got a message:", number(idle), plural(workers, "worker"))
	lanes, noun := g.lanes()
	used := len(slices.DeleteFunc(slices.Clone(g.Lanes), func(copies int) bool { return copies == 0 }))
	switch {
	case g.Single.Text != "":
		f.say("%s.", g.Single.Text).change(g.Single.Changes...)
	case noun == "partition" && lanes < workers:
		f.say("a partition has one reader, and there %s only %s.", agree(lanes, "is", "are"), plural(lanes, "partition"))
		f.say("Give the topic %s.", plural(workers, "partition")).fix(g.Change(settings.Partitions, min(workers, scenario.MaxPartitions)))
		f.or().say("Run only %s.", plural(lanes, "worker")).fix(g.Change(settings.Workers, lanes))
	case noun == "partition" && used < lanes && used < g.Copies:
		f.say("only %s of %s had any. Use more keys, or none.", number(used), plural(lanes, "partition"))
	case noun == "partition" && used == lanes:
		f.say("the assignment gave them no partition while there was work. Assigning by range favours the same members on every topic.")
	case noun != "" && noun != "partition" && lanes < g.Copies && (lanes < workers || g.isOwned()):
		f.say("each %s goes to one worker at a time, and there %s only %s. Use finer keys.", noun, agree(lanes, "is", "are"), number(lanes))
	case g.CapReached:
		f.say("%s (%s) caps what the whole group may hold.", g.Called(settings.MaxInFlight), number(g.inFlightCap()))
		room := roomFor(max(workers*min(g.Prefetch, g.Concurrency), g.inFlightCap()+1))
		f.say("Raise %s to %s.", g.Called(settings.MaxInFlight), number(room)).fix(g.Change(settings.MaxInFlight, room))
	case g.Buffered && g.Prefetch > g.Concurrency && !g.isUnstored():
		f.say("the others took all the work into their buffers, as %s is %s.", g.Called(settings.Prefetch), amount(g.Prefetch))
		f.say("Lower %s to %s.", g.Called(settings.Prefetch), number(g.Concurrency)).fix(g.Change(settings.Prefetch, g.Concurrency))
	default:
		f.say("there was too little work while they were connected.").Severity = Note
	}
}

func (g *group) isOwned() bool {
	_, owned := g.Sharing.(engine.Owned)
	return owned
}

func (g *group) isUnstored() bool {
	_, unstored := g.Sharing.(engine.Transient)
	return unstored
}

func (g *group) explainHotPartition() {
	// Brokers count partitions from 0.
	shares, noun, first := g.Lanes, "Partition", 0
	if g.isOwned() && len(shares) == 0 {
		noun, first = "Worker", 1
		for _, w := range g.result.Workers {
			shares = append(shares, w.Deliveries)
		}
	}
	total := 0
	for _, n := range shares {
		total += n
	}
	const fewest = 10
	if len(shares) < 2 || total < fewest {
		return
	}
	// Hot is twice the even share, or three quarters of all, and more than chance would give.
	most := slices.Max(shares)
	excess := float64(most) - float64(total)/float64(len(shares))
	if most*len(shares) < 2*total && 4*most < 3*total || float64(excess*excess) < 4*float64(total)/float64(len(shares)) || most < fewest/2 {
		return
	}
	f := g.add(hotPartition, "%s %d took %s of %s (%d%%), where an even share among %s is %s, and it has one reader however many workers there are.",
		noun, slices.Index(shares, most)+first, number(most), messages(total), 100*most/total, number(len(shares)), number((total+len(shares)/2)/len(shares)))
	switch {
	case g.run.Keys > 0:
		f.say("All messages of a key go one way: pick a key with more values, or split the busiest.")
	case len(g.Lanes) > 0:
		f.say("Messages without a key stay together until a batch is full.")
	default:
		f.say("Messages without a key all count as one key.")
	}
}

func (g *group) explainRebalances() {
	owned, _ := g.Sharing.(engine.Owned)
	if g.SessionsExpired > 0 {
		session, gone := owned.Membership.Session, "crashed"
		if g.Events.Of(engine.Crash)+g.Events.Of(engine.Kill) == 0 {
			gone = "stopped static"
		}
		f := g.add(rebalancePause, "A %s member's partitions stood still for %s, until %s told the group that it was gone.", gone, span(session), g.Called(settings.SessionTimeout))
		f.say("A shorter one notices sooner, at the risk of evicting a member that is only slow.")
		g.adviseStatic(f)
	}
	if g.Paused > g.Scaling.DeployPaused && len(g.result.Workers) > 1 {
		why := "the slowest has finished its batch"
		if 2*g.PausedBySessions > g.Paused {
			why = "the sessions of the dead members have run out (" + g.Called(settings.SessionTimeout) + " is " + span(owned.Membership.Session) + ")"
		}
		f := g.add(rebalancePause, "The group stood still for %s over %s: an eager rebalance (%s) stops every member until %s.",
			span(g.Paused), plural(g.Events.Of(engine.Rebalance), "rebalance"), g.Called(settings.Assignor), why)
		// With a dead member, its own partitions stand still under any assignor.
		if f.say("A cooperative assignor stops only the partitions that move."); g.SessionsExpired == 0 {
			f.change(g.Change(settings.Assignor, "cooperative"))
		} else {
			g.adviseStatic(f)
		}
	}
}

// adviseStatic helps where a member that crashed was back within its session.
func (g *group) adviseStatic(f finding) {
	if away := g.longestEvent(scenario.Crash); away > 0 && away < g.session() && !g.Lifecycle.Static && g.can(settings.StaticMembership) {
		f.say("Use static membership (%s), so that a member which is back within its session causes no rebalance.", g.Called(settings.InstanceID))
		f.fix(g.Change(settings.StaticMembership, true))
	}
}

// explainEvictions covers members that were alive, and were removed for not polling in time.
func (g *group) explainEvictions() {
	n := g.result.Evictions
	if n == 0 {
		return
	}
	if g.isUnstored() {
		g.add(evicted, "The broker disconnected a %s %s, because its buffer was full (%s).", g.term("worker"), plural(n, "time"), g.bufferName())
		return
	}
	name, interval := g.timeout()
	batch := min(g.Prefetch, g.Copies)
	f := g.add(evicted, "A %s was evicted from the group %s, for not polling within %s (%s).", g.term("worker"), plural(n, "time"), name, span(interval))
	if g.repeatsBatch() {
		f.say("Its commit is then refused, so it joins again and gets the same batch, without end.").Severity = Serious
	}
	longest := max(g.LongestRun, g.LongestTimedOut)
	switch stall := g.longestEvent(scenario.Stall); {
	case g.Events.Of(engine.Stall) > 0 && (stall == 0 || stall+longest >= interval):
		f.say("It had stalled.")
	case longest > interval:
		f.say("A single message takes up to %s.", span(longest))
		g.lengthenLease(f, longest)
	case times(longest, batch) > interval:
		f.say("It polls again only after a whole batch, and %s (%s) take up to %s.", messages(batch), g.Called(settings.Prefetch), span(times(longest, batch)))
		fit := max(int(interval/longest/2), 1)
		f.say("Lower %s to %s.", g.Called(settings.Prefetch), number(fit)).fix(g.Change(settings.Prefetch, fit))
	default:
		f.say("It does not poll while it waits to retry a message (%s is %s).", g.Called(settings.RetryDelay), span(g.Failure.Backoff.Delay))
		g.lengthenLease(f, interval)
	}
}

func (g *group) explainOrder() {
	if g.OutOfOrder == 0 {
		return
	}
	why := "several were being handled at once"
	switch {
	case 2*g.OvertakenInRetry > g.OutOfOrder:
		why = "later ones went on while they waited for another try"
	case g.gainedPartitions():
		why = "adding partitions moved the key, and its new messages overtook those still on its old partition"
	case len(g.result.Workers) == 1 && g.Concurrency == 1:
		why = "a delay, a priority or an earlier step had let later ones pass"
	}
	g.add(outOfOrder, "%s handled after a later one with the same key: %s.", were(g.OutOfOrder), why).advise(g.KeepOrder)
}

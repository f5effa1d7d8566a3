package engine

import "github.com/brokerlab-dev/brokerlab/internal/simulator/chance"

// group ties together the parts that serve one group of the scenario, and says
// whether that group exists. Copies wait in the subscription, in the order that
// the queue gives them; the lease table lends them to the workers of the pool,
// which run the handler.
type group struct {
	*GroupPlan
	run        *run
	sub        subscription
	queue      queue
	traits     traits
	leases     leaseTable
	pool       pool
	handler    handler
	controller controller // nil where only events change the number of workers
	tally      Tally
	// partition is its queue as a replicated log, if it is one.
	partition *partition
	// offline counts the partitions that it cannot read, and resumed says that one is back.
	offline int
	resumed bool

	opened, exists, deleted bool
	// dirty says that it is listed for a turn at the end of this instant.
	dirty       bool
	lingerTimer timer
	choices     chance.Stream
}

func newGroup(r *run, plan *GroupPlan) *group {
	g := &group{GroupPlan: plan, run: r, choices: chance.New(r.plan.Seed, "dispatch "+plan.Name)}
	g.sub.group, g.pool = g, pool{group: g, wanted: plan.Workers}
	g.sub.bind()
	g.leases, g.handler = newLeaseTable(g), newHandler(g)
	g.queue = plan.Sharing.newQueue(g)
	g.traits = g.queue.traits()
	if plan.Function != nil {
		g.controller = newRamp(g)
	} else if plan.Autoscale != nil {
		g.controller = newAutoscaler(g)
	}
	for _, onward := range []int{plan.PublishTo, plan.Failure.DeadLetterTo} {
		if onward >= 0 {
			r.topics[onward].revisited = true
		}
	}
	if r.hasPipeline {
		g.tally.endToEnd = &latencies{}
	}
	g.lingerTimer.callback = action(func() { g.remove(Ephemeral) })
	return g
}

// open brings the group into being at its join time, with its workers.
func (g *group) open() {
	if g.deleted {
		return
	}
	g.opened = true
	if !g.Ephemeral {
		g.create()
	}
	g.pool.scaleTo(g.pool.wanted, ByEvent)
	g.pool.startup = g.Lifecycle.Startup
}

func (g *group) create() {
	g.exists = true
	g.noteGroup(Create, NoCause)
	for _, f := range g.sub.feeds {
		f.topic.flushToFirstGroup()
		if g.FromEarliest && f.topic.log != nil {
			for _, e := range f.topic.log.readable(f) {
				g.tally.Missed = max(0, g.tally.Missed-1)
				g.sub.accept(&e.message, f, e.record)
			}
		}
	}
}

// remove deletes the group and all that it holds.
func (g *group) remove(cause Cause) {
	if !g.exists {
		return
	}
	g.exists = false
	g.noteGroup(Delete, cause)
	for _, f := range g.sub.feeds {
		f.each(func(c *msgCopy) { g.sub.evict(c, cause) })
	}
}

func (g *group) markDirty() {
	if !g.dirty {
		g.dirty = true
		g.run.dirty = append(g.run.dirty, g)
	}
}

// dispatch is the last step of an instant: handlers start, and copies go out.
func (g *group) dispatch() {
	g.pool.serveWoken()
	if g.isReachable() {
		if g.resumed {
			g.resumed = false
			g.queue.resume()
		}
		g.queue.dispatch()
		if g.controller != nil {
			g.controller.review()
		}
		if g.pool.rollout != nil {
			g.pool.rollout.review()
		}
	}
	g.pool.wakeTimedOut()
	if g.sub.hasTTL && !g.dirty {
		g.sub.expireHead(g.run.now)
	}
}

// isReachable is false while the group's broker restarts, or none of its partitions can be read.
func (g *group) isReachable() bool {
	if g.offline > 0 && (g.partition != nil || g.offline >= g.sub.partitions) {
		return false
	}
	return g.run.restarts == 0 || g.sub.feeds[0].topic.Hosted
}

// setOffline hears that one of its partitions can no longer be read, or can again.
func (g *group) setOffline(offline bool) {
	if offline {
		g.offline++
		return
	}
	g.offline--
	g.resumed = true
	g.markDirty()
}

func (g *group) checkAbandoned() {
	switch {
	case !g.Ephemeral || g.pool.online > 0:
	case g.Linger > 0:
		g.run.wait(&g.lingerTimer, g.Linger)
	default:
		g.remove(Ephemeral)
	}
}

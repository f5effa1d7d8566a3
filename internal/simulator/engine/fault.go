package engine

import "github.com/brokerlab-dev/brokerlab/internal/model/scenario"

func (r *run) scheduleFaults() {
	byName := map[string]*group{}
	for _, g := range r.groups {
		byName[g.Name] = g
	}
	for i := range r.plan.Events {
		e := &r.plan.Events[i]
		r.later(Time(e.At), func() {
			var undo func()
			if e.Kind == scenario.Restart {
				undo = r.restart(e.For != nil)
			} else if e.Kind == scenario.AddPartitions {
				r.topicNamed(e.Topic).addPartitions(e.To)
			} else {
				undo = byName[e.Group].applyEvent(e)
			}
			if undo != nil && e.For != nil && *e.For != scenario.Forever {
				r.later(r.after(Time(*e.For)), undo)
			}
		})
	}
}

// applyEvent applies an event to the group, and returns what ends it.
func (g *group) applyEvent(e *scenario.Event) (undo func()) {
	g.markDirty()
	switch e.Kind {
	case scenario.Crash:
		return g.pool.applyToWorkers(e.Worker, (*worker).crash, (*worker).recover)
	case scenario.Stall:
		return g.pool.applyToWorkers(e.Worker, (*worker).stall, (*worker).resume)
	case scenario.Outage:
		g.handler.outages++
		g.noteGroup(OutageStart, NoCause)
		return func() {
			g.handler.outages--
			g.noteGroup(OutageEnd, NoCause)
		}
	case scenario.Scale:
		before := g.pool.wanted
		g.pool.scaleTo(e.To, ByEvent)
		return func() { g.pool.scaleTo(before, ByEvent) }
	case scenario.Deploy:
		g.deploy(e.Rollout)
	case scenario.Degrade:
		return g.handler.degrade(&e.Degradation)
	case scenario.Rewind:
		g.sub.rewind(e)
	case scenario.Redrive:
		g.sub.redrive()
	case scenario.Delete:
		before := g.pool.wanted
		g.remove(Deleted)
		g.pool.scaleTo(0, ByEvent)
		g.deleted = true
		return func() {
			g.deleted, g.pool.wanted = false, before
			if g.run.now >= g.JoinAt && !g.exists {
				g.open()
			}
		}
	}
	g.tally.PeakBacklog = max(g.tally.PeakBacklog, g.sub.backlog()) // A rewind or a redrive reopens copies.
	return nil
}

// restart drops what the brokers kept only in memory, and their connections.
// If it lasts, they refuse publishes and hand out nothing meanwhile.
func (r *run) restart(lasts bool) (undo func()) {
	r.trace(Restart, NoCause, nil)
	for _, t := range r.topics {
		if t.log != nil && t.Log.Volatile {
			t.log.clear()
		}
		r.totals.UnclaimedLost += len(t.unclaimed)
		r.outstanding -= len(t.unclaimed)
		t.unclaimed = nil
	}
	for _, g := range r.groups {
		if !g.sub.feeds[0].topic.Hosted {
			g.restart()
		}
	}
	if !lasts {
		return nil
	}
	r.restarts++
	return func() {
		r.restarts--
		for _, g := range r.groups {
			g.markDirty()
		}
	}
}

func (g *group) restart() {
	for _, f := range g.sub.feeds {
		volatile := g.Ephemeral || f.topic.Log != nil && f.topic.Log.Volatile
		f.each(func(c *msgCopy) {
			if volatile || c.inMemory || g.Store.InMemory > 0 && c.state != waiting {
				g.sub.evict(c, Restarted)
			}
		})
	}
	if g.Store.LostInRestart {
		g.remove(Restarted)
	}
	if g.Lease.EndsWithConnection && !g.traits.offsets && !g.Lease.AutoAck {
		for _, w := range g.pool.workers {
			w.releaseAll(Restarted, true)
			w.wake()
		}
	}
	if g.Failure.RestartResetsTries {
		for _, f := range g.sub.feeds {
			f.each((*msgCopy).resetTries)
		}
	}
}

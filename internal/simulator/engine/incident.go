package engine

import "github.com/brokerlab-dev/brokerlab/internal/model/scenario"

func (r *run) scheduleIncidents() {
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
			} else {
				undo = byName[e.Group].suffer(e)
			}
			if undo != nil && e.For != nil && *e.For != scenario.Forever {
				r.later(r.after(Time(*e.For)), undo)
			}
		})
	}
}

// suffer applies an event to the group, and returns what ends it.
func (g *group) suffer(e *scenario.Event) (undo func()) {
	g.stir()
	switch e.Kind {
	case scenario.Crash:
		return g.afflict(e.Worker, (*worker).crash, (*worker).recover)
	case scenario.Stall:
		return g.afflict(e.Worker, (*worker).stall, (*worker).resume)
	case scenario.Outage:
		g.outages++
		g.noteGroup(OutageStart, NoCause)
		return func() {
			g.outages--
			g.noteGroup(OutageEnd, NoCause)
		}
	case scenario.Scale:
		before := g.wanted
		g.scaleTo(e.To)
		return func() { g.scaleTo(before) }
	case scenario.Rewind:
		g.rewind(e)
	case scenario.Redrive:
		g.redrive()
	case scenario.Delete:
		before := g.wanted
		g.dissolve(Deleted)
		g.scaleTo(0)
		g.deleted = true
		return func() {
			g.deleted, g.wanted = false, before
			if g.run.now >= g.JoinAt && !g.exists {
				g.open()
			}
		}
	}
	return nil
}

// afflict begins something for one worker, or for all if number is 0.
func (g *group) afflict(number int, begin, end func(*worker)) (undo func()) {
	var struck []*worker
	if number > 0 {
		struck = append(struck, g.worker(number))
	} else {
		g.suspended++
		if g.Function == nil && g.wanted > 0 {
			g.worker(g.wanted)
		}
		struck = append(struck, g.workers...)
	}
	for _, w := range struck {
		begin(w)
	}
	return func() {
		if number == 0 {
			g.suspended--
		}
		for _, w := range struck {
			end(w)
		}
		g.stir()
	}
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
		if !g.feeds[0].topic.Hosted {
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
			g.stir()
		}
	}
}

func (g *group) restart() {
	for _, f := range g.feeds {
		volatile := g.Ephemeral || f.topic.Log != nil && f.topic.Log.Volatile
		f.each(func(c *msgCopy) {
			if volatile || c.inMemory || g.Store.InMemory > 0 && c.state != waiting {
				g.evict(c, Restarted)
			}
		})
	}
	if g.Lease.EndsWithConnection && g.commits == nil && !g.Lease.AutoAck {
		for _, w := range g.workers {
			w.surrender(Restarted, true)
			w.wake()
		}
	}
	if g.Failure.RestartResetsTries {
		for _, f := range g.feeds {
			f.each(func(c *msgCopy) { c.tries = 0 })
		}
	}
}

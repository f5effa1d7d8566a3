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
			switch {
			case e.Kind == scenario.Restart:
				undo = r.restart(e.For != nil)
			case e.Kind.Rule().Target == scenario.OnNodes:
				undo = r.cluster.applyFault(e)
			case e.Kind == scenario.DropConfirms:
				undo = r.producers[e.Producer-1].sender.dropConfirms()
			case e.Kind == scenario.AddPartitions:
				r.topicNamed(e.Topic).addPartitions(e.To)
			default:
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

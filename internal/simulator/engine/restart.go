package engine

import "slices"

// restart drops what the brokers kept only in memory, and their connections.
// If it lasts, they take no publishes and hand out nothing meanwhile.
func (r *run) restart(lasts bool) (undo func()) {
	r.trace(Restart, NoCause, nil)
	for _, t := range r.topics {
		t.loseMemory()
	}
	for _, g := range r.groups {
		if !g.sub.feeds[0].topic.Hosted {
			g.loseMemory()
			g.dropConnections()
			g.forgetTries()
		}
	}
	r.cluster.restart()
	if lasts {
		r.restarts++
	}
	r.cluster.review()
	if !lasts {
		r.cluster.faultsAhead--
		return nil
	}
	return func() {
		r.restarts--
		r.cluster.faultsAhead--
		r.cluster.review()
		for _, g := range r.groups {
			g.markDirty()
		}
	}
}

// loseMemory takes from a topic what the death of its broker's process does.
func (t *topic) loseMemory() {
	r := t.run
	t.gone = t.Log != nil && t.Log.Forgotten
	if t.log != nil && t.Log.Volatile {
		t.log.remove(func(*record) bool { return true })
	}
	for _, m := range t.unclaimed {
		r.cluster.ledger.remove(m.sendID, m.number, Loss{Cause: Restarted, Topic: t.index, Group: -1})
	}
	r.totals.UnclaimedLost += len(t.unclaimed)
	r.outstanding -= len(t.unclaimed)
	t.unclaimed = nil
}

// loseMemory does the same for a group.
func (g *group) loseMemory() {
	loss := Loss{Cause: Restarted, Group: slices.Index(g.run.groups, g)}
	for _, f := range g.sub.feeds {
		log := f.topic.Log
		volatile := g.Ephemeral || log != nil && log.Volatile
		if !volatile && g.Store.InMemory == 0 && (!g.Store.KeepsTransient || !g.run.hasTransient()) {
			continue
		}
		f.each(func(c *msgCopy) {
			transient := g.Store.KeepsTransient && c.source.transient
			if !volatile && !transient && !c.inMemory && (g.Store.InMemory == 0 || c.state == waiting) {
				return
			}
			if log == nil || log.Volatile { // Any other log still has the message.
				loss.Topic, loss.Transient = f.topic.index, transient
				g.run.cluster.ledger.remove(c.sendID, c.number, loss)
			}
			g.sub.evict(c, Restarted)
		})
	}
	if g.Store.LostInRestart || g.sub.feeds[0].topic.gone {
		g.remove(Restarted)
	}
}

func (r *run) hasTransient() bool {
	return slices.ContainsFunc(r.producers, func(p *producer) bool { return p.source.transient })
}

func (g *group) forgetTries() {
	if g.Failure.RestartResetsTries {
		for _, f := range g.sub.feeds {
			f.each((*msgCopy).resetTries)
		}
	}
}

// dropConnections takes back what the workers hold, where a lease ends with its connection.
func (g *group) dropConnections() {
	if g.Lease.EndsWithConnection && !g.traits.offsets && !g.Lease.AutoAck {
		for _, w := range g.pool.workers {
			w.releaseAll(Restarted, true)
			w.wake()
		}
	}
}
